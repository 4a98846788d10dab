const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS = { q: 1, e: -1 };
const PAGES = { PageUp: -1, PageDown: 1 };
const FINE = 0.2; // of every movement, while Shift is down
const TAP_CM = 0.02;
const AIM_CM = 0.1;
// In cm a second. An arrow starts slowly, and gathers speed only while the piece touches nothing.
const SPEED = { least: 0.9, most: 7, gatherS: 0.6 };
// Down is slower, and slower still as the ring fills, or green would be over before anyone could stop.
const DOWN = { free: 1.3, touching: 0.3, green: 0.05 };

const nameOf = (event) => (event.key?.length === 1 ? event.key.toLowerCase() : event.key);

/** The arrows choose, Enter goes on and Esc goes back, so that those keys are enough to play. */
export function listenToKeys({ table, hold, moves, sheet, menu, reactions, ending, sound }) {
  const held = new Set();
  let fine = 1;
  let pushedS = 0;

  hold.onTick = (seconds) => {
    const [x, y] = [0, 1].map((axis) => [...held].reduce((sum, key) => sum + ARROWS[key][axis], 0));
    const { hand } = table.stage;
    pushedS = (x || y) && !hand?.touching ? pushedS + seconds : 0;
    if (!x && !y) return;
    const speed = SPEED.least + (SPEED.most - SPEED.least) * Math.min(pushedS / SPEED.gatherS, 1) ** 2;
    const down = hand?.state === "safe" ? DOWN.green : hand?.touching ? DOWN.touching : DOWN.free;
    hold.move(fine * seconds * speed * x, fine * seconds * Math.max(speed * y, -down));
  };

  function arrow(key, repeated) {
    const [x, y] = ARROWS[key];
    if (hold.active) {
      held.add(key);
      if (!repeated) hold.move(fine * TAP_CM * x, fine * TAP_CM * y);
    } else if (table.task === "aim") {
      moves.aimBy(fine * AIM_CM * x, fine * AIM_CM * y);
    } else if (table.task === "take" && y) {
      if (!repeated) moves.startTurning(y);
    } else {
      moves.step(x - y);
    }
  }

  function goBack() {
    if (reactions.open) reactions.toggle();
    else if (ending.slow) ending.skip();
    else if (hold.active && !table.view.turn.removal) moves.putBack();
    else if (table.task === "lift" && moves.move.may_step_back) table.send("step_back");
    else if (!hold.active) menu.open();
  }

  function pickKind(kind) {
    const { task, view } = table;
    if (task === "colour") moves.markColour(view.move.colours[kind]);
    else if (task === "take" || task === "aim") moves.pick(view.tray[kind]?.piece ?? null);
  }

  const goOn = () => (table.view.phase === "over" ? ending.goOn() : moves.goOn());
  const presses = {
    Enter: goOn,
    " ": goOn,
    Escape: goBack,
    Backspace: () => moves.putBack(),
    h: () => table.may("hint") && table.send("hint"),
    b: () => table.may("bump") && menu.askBump(),
    m: () => sound.toggle(),
    r: () => reactions.toggle(),
    s: () => ending.again(),
  };

  /** Says whether the key was used. */
  function press(key, repeated) {
    const once = presses[key] ?? (TURNS[key] && (() => moves.startTurning(TURNS[key])));
    if (hold.interrupted && (once || ARROWS[key]) && !repeated) hold.take();
    else if (ARROWS[key]) arrow(key, repeated);
    else if (PAGES[key]) moves.step(PAGES[key]);
    else if (/^[1-9]$/.test(key)) pickKind(Number(key) - 1);
    else if (!once) return false;
    else if (!repeated) once();
    return true;
  }

  addEventListener("keydown", (event) => {
    const key = nameOf(event);
    fine = event.shiftKey ? FINE : 1;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Tab" || (sheet.open && ARROWS[key])) table.use("keys");
    if (sheet.open) return sheet.key(event);
    if (/^\S$/.test(key) && table.view?.phase === "lobby") document.querySelector("#lobby input")?.focus();
    const onButton = event.target.matches?.("button") && event.target.offsetParent && (key === "Enter" || key === " ");
    if (!table.online || onButton || document.activeElement?.matches("input") || !press(key, event.repeat)) return;
    event.preventDefault();
    table.use("keys");
  });
  addEventListener("keyup", (event) => {
    const key = nameOf(event);
    fine = event.shiftKey ? FINE : 1;
    held.delete(key);
    if (TURNS[key] || (ARROWS[key] && !hold.active)) moves.stopTurning();
  });
  addEventListener("blur", () => {
    held.clear();
    moves.stopTurning();
  });
  table.on("change", () => hold.active || held.clear());
}
