import { byId, element, fill } from "./dom.js";
import { icon } from "./icons.js";

const STEERED = ["take", "lift", "hold", "aim"];

/** A place for the thumb, away from the piece, which says what to do next. With a mouse or keys, it lists them. */
export function showPad(table, touch, mouse) {
  table.onView((view) => {
    const pad = byId("pad");
    document.body.classList.toggle("grasped", mouse.grasped);
    const byTouch = table.input === "touch";
    const advice = STEERED.includes(table.task) && (byTouch ? coaching(table, touch) : legend(table, mouse));
    pad.hidden = !advice || view.phase !== "play";
    pad.className = byTouch ? "thumb" : "legend";
    if (!advice) return;
    fill(pad, advice, () =>
      byTouch
        ? [icon(advice[0]), element("p", {}, advice[1])]
        : advice.map(([what, how]) => element("p", {}, element("b", {}, what), element("small", {}, how))),
    );
  });
}

function coaching({ task, ring, view }, touch) {
  if (touch.covering) return ["down", "Slide your finger off the piece"];
  if (task === "aim") return ["move", "Drag here to aim"];
  if (task === "take") return ["move", "Drag to take it"];
  if (task === "lift") return ["up", "Drag here to lift it"];
  if (view.turn.removal) return ["up", "Drag it up, clear of the cup"];
  if (ring === "safe") return ["tick", touch.releases ? "Green! Lift your finger" : "Green! Let go"];
  if (ring === "pressing") return ["up", "Too hard! Ease up"];
  if (ring === "unsteady") return ["move", "Not steady. Shift it or turn it"];
  if (ring === "touching") return ["down", "Go down slowly until it is green"];
  return ["move", "Drag here to ease it into the cup"];
}

function legend({ task, view, input }, mouse) {
  const byKeys = input === "keys";
  const turn = ["Turn", byKeys ? "Q, E" : "Wheel, Q, E"];
  if (task === "aim") return [["Aim", byKeys ? "Arrows" : "Mouse"], turn, ["Place it", byKeys ? "Enter" : "Click"]];
  if (task !== "hold") return null;
  const { grasped } = mouse;
  return [
    ["Move", grasped ? "Mouse, arrows" : "Arrows, or click"],
    turn,
    ["Let go", grasped ? "Click, Enter" : "Enter"],
    [view.turn.removal ? "Lift out" : "Put back", grasped ? "Right click" : "Backspace"],
  ];
}
