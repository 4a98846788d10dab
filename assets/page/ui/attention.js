const TURN_BUZZ_MS = [60, 70, 60];
const FALL_BUZZ_MS = 250;
const CREAK_BUZZ_MS = 45; // at the worst strain

function buzz(pattern) {
  // Chrome logs an error for a buzz before the first touch.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
}

/** What reaches someone who is not looking: a buzz, the tab's title, and a screen that stays on. */
export function callForAttention(table) {
  table.on("event", (kind, loudness) => {
    if (table.seat === null) return;
    if (kind === "turn") buzz(TURN_BUZZ_MS);
    else if (kind === "fall") buzz(FALL_BUZZ_MS);
    else if (kind === "creak") buzz(Math.ceil(loudness * CREAK_BUZZ_MS));
  });
  table.onView(({ phase, turn }) => {
    const own = table.online && phase === "play" && table.seat !== null && turn.decider === table.seat;
    const title = own ? "Your turn! · archsim" : "archsim";
    if (document.title !== title) document.title = title;
  });
  keepAwake(table);
}

/** Only a page on HTTPS may. The browser takes the lock back whenever the page is hidden. */
function keepAwake(table) {
  let lock = null;
  const follow = () => {
    if (table.online && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  };
  table.on("change", follow);
  document.addEventListener("visibilitychange", follow);
}
