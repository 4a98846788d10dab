import { byId } from "./dom.js";

function boxOf(place) {
  const { x, y, width, height } = place.getBoundingClientRect();
  return { x, y, width: Math.max(width, 1), height: Math.max(height, 1) };
}

/** Shows one screen of the four, and tells the stage what room the style sheets have left for the toy. */
export function showScreens(table, ending) {
  const state = document.body.dataset;
  const frame = () => {
    const screen = byId(state.screen);
    if (!screen) return;
    const whole = screen.querySelector(".whole");
    table.stage.frame({ whole: boxOf(whole), clear: boxOf(screen.querySelector(".clear") ?? whole) });
  };
  const observer = new ResizeObserver(frame);
  for (const place of [document.body, ...document.querySelectorAll(".whole, .clear")]) observer.observe(place);

  table.onView(({ phase }) => {
    const screen = phase === "lobby" ? "lobby" : phase !== "over" ? "play" : ending.slow ? "slow" : "result";
    const changed = screen !== state.screen;
    const ring = (!table.connection.silent && table.ring) || "";
    Object.assign(state, { screen, phase, task: table.task, ring, input: table.input, lifting: table.lifting });
    if (changed) frame();
  });
}
