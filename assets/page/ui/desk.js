import { Dice } from "../stage/dice.js";
import { byId, offer, onPress } from "./dom.js";
import { icon } from "./icons.js";

const ACTIONS = { roll: "Roll", take: "Take it", lift: "Lift it", hold: "Let go", aim: "Place it" };
const TURNS = { "turn-left": 1, "turn-right": -1 };

/** The dice and the buttons: the move that is ready, and whatever else is allowed now. */
export function showDesk(table, moves, menu) {
  const dice = new Dice(byId("dice"), table.stage.manifest);
  onPress(byId("go"), () => (table.maySit ? menu.askName() : table.lifting ? moves.putBack() : moves.goOn()));
  onPress(byId("put-back"), () => (table.lifting ? moves.goOn() : moves.putBack()));
  onPress(byId("hint"), () => table.send("hint"));
  onPress(byId("other-cup"), () => table.send("step_back"));
  for (const [id, way] of Object.entries(TURNS)) turnWhilePressed(byId(id), moves, way);
  // A button that kept the focus after a click would take Enter away from the move.
  for (const id of ["desk", "ways-on", "menu", "skip"]) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
  }

  table.onView((view) => {
    if (view.phase === "lobby") return;
    const { task } = table;
    const turnable = ["take", "hold", "aim"].includes(task);
    dice.show(view.dice);
    byId("dice").setAttribute("aria-label", diceInWords(view.dice));
    offer(byId("go"), table.maySit ? "Take a seat" : action(table));
    offer(byId("idle"), byId("go").hidden && table.seat === null && "You are watching");
    offer(byId("put-back"), task === "hold" && (table.lifting ? "Let go" : "Put back"));
    offer(byId("other-cup"), task === "lift" && view.move?.may_step_back && "Other cup");
    offer(byId("hint"), !["wait", "roll", "hold"].includes(task) && hintLabel(view.hints_left));
    byId("hint").disabled = !table.may("hint");
    byId("react").hidden = turnable;
    for (const id of Object.keys(TURNS)) byId(id).hidden = !turnable;
  });
}

function action({ task, view, input, lifting }) {
  if (lifting) return "Lift out";
  if (task === "aim" && input === "mouse") return null; // On its way to a button, the pointer would aim elsewhere.
  if (task === "cup") return view.turn.removal ? "Empty this cup" : "Pick this cup";
  return task === "colour" ? `Pick ${view.move.colour}` : ACTIONS[task];
}

const hintLabel = (left) => (left === null ? "Hint" : left > 0 && `Hint ×${left}`);

function diceInWords({ number, colour, tumbling }) {
  return colour && !tumbling ? `Dice: ${number || ""} ${colour.replace("_", " ")}` : "Dice";
}

function turnWhilePressed(button, moves, way) {
  button.append(icon(button.id));
  button.addEventListener("pointerdown", () => moves.startTurning(way));
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    button.addEventListener(type, () => moves.stopTurning());
  }
  button.addEventListener("click", (event) => {
    if (event.detail > 0) return; // and not by a key or a screen reader
    moves.startTurning(way);
    moves.stopTurning();
  });
}
