// Loads the page again if a part of it did not come, since a browser never asks twice for a module that failed.
// It imports nothing, and the page starts without it, so no single lost request leaves the page stuck.

const RETRY_MS = [300, 2000, 5000, 15000];

function say(title, text) {
  document.querySelector("#notice h2")?.replaceChildren(title);
  document.querySelector("#notice p")?.replaceChildren(text);
}

async function loadAgain() {
  const tries = history.state?.tries ?? 0;
  history.replaceState({ tries: tries + 1 }, "");
  if (tries > 0) say("Connecting…", "A part of the page did not load. Trying again.");
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS[Math.min(tries, RETRY_MS.length - 1)]));
  // With no network, a reload would leave the browser's own error page, which never tries again.
  const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.ok || answer?.status === 404) location.reload();
  else loadAgain();
}

async function load() {
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
  if (!sheets.every((link) => link.sheet?.cssRules.length)) throw new Error("A style sheet did not come.");
  await (await import("./main.js")).ready;
  history.replaceState(null, "");
}

load().catch((error) => {
  console.error(error);
  if (error instanceof SyntaxError) say("This browser cannot show the table", "Reload, or try a newer browser.");
  else loadAgain();
});
