import { byId } from "../ui/dom.js";
import { Gain } from "./gain.js";

const SLOP = 10; // pixels: a touch that moves less is a tap
const FINGER = 32; // pixels round a touch that the finger hides

const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The whole screen is a trackpad: the hand moves as the finger does, not to where it is. Two fingers turn the piece. */
export class Touch {
  /** A finger lies on the piece, which waits until it can be seen again. */
  covering = false;
  #table;
  #hold;
  #moves;
  #gain;
  #fingers = new Map();
  #stroke = null; // from the first finger down to the last one up

  constructor(table, hold, moves) {
    this.#table = table;
    this.#hold = hold;
    this.#moves = moves;
    this.#gain = new Gain(table);
    const surface = byId("stage");
    const on = (type, act) => surface.addEventListener(type, (event) => event.pointerType !== "mouse" && act(event));
    on("pointerdown", (event) => this.#down(event));
    on("pointermove", (event) => this.#move(event));
    on("pointerup", (event) => this.#up(event, true));
    on("pointercancel", (event) => this.#up(event, false));
    addEventListener("pointerdown", (event) => table.use(event.pointerType === "mouse" ? "mouse" : "touch"), true);
    // Safari zooms, and shows its magnifier, whatever touch-action says.
    for (const type of ["touchstart", "touchmove"]) {
      surface.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
    // A zoom that was made on a card could not be undone on the stage.
    addEventListener("gesturestart", (event) => event.preventDefault());
  }

  /** Whether lifting the finger would let go on green. A twist does not, nor a mere tap that takes hold again. */
  get releases() {
    const stroke = this.#stroke;
    return stroke !== null && !stroke.twisted && (stroke.dragged || !stroke.resumed);
  }

  #down(event) {
    const { task, stage } = this.#table;
    const point = pointOf(event);
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, point);
    if (this.#fingers.size > 1) {
      this.#stroke.twisted = true;
      return;
    }
    this.#stroke = { task, start: point, dragged: false, twisted: false, resumed: this.#hold.interrupted };
    if (this.#hold.interrupted) {
      this.#hold.take();
    } else if (task === "lift" && stage.cupAt(point, [this.#moves.move.cursor]) !== null) {
      this.#moves.pick(stage.nearestPiece(point, this.#moves.move.pile));
    }
    this.#table.changed();
  }

  #move(event) {
    const [from, to] = [this.#fingers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    this.#fingers.set(event.pointerId, to);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.#twist(other, from, to);
    else this.#drag(from, to, event.timeStamp);
  }

  #twist(pivot, from, to) {
    const bearing = ({ x, y }) => (Math.atan2(pivot.y - y, x - pivot.x) * 180) / Math.PI;
    this.#moves.turn(((bearing(to) - bearing(from) + 540) % 360) - 180);
  }

  #drag(from, to, at) {
    const [stroke, hold, { task }] = [this.#stroke, this.#hold, this.#table];
    if (!stroke.dragged && apart(stroke.start, to) > SLOP) {
      stroke.dragged = true;
      // Only a stroke that was begun for this piece takes it, and not what is left of the last one.
      if (!stroke.twisted && task === stroke.task && (task === "take" || task === "lift")) this.#moves.take();
    }
    const aiming = task === "aim" && stroke.task === "aim" && stroke.dragged;
    if (!hold.active && !aiming) return;
    const piece = this.#table.stage.pieceOnScreen();
    this.#cover(piece !== null && apart(piece, to) < piece.radius + FINGER);
    if (this.covering) return;
    const way = this.#gain.way(to.x - from.x, to.y - from.y, at);
    if (aiming) this.#moves.aimBy(...way);
    else hold.move(...way);
  }

  #up(event, meant) {
    if (!this.#fingers.delete(event.pointerId) || this.#fingers.size > 0) return;
    const { dragged, twisted, task } = this.#stroke;
    if (meant && this.releases && this.#table.ring === "safe") this.#hold.letGo();
    else if (meant && !twisted && !dragged && task === this.#table.task) this.#tap(pointOf(event));
    this.#stroke = null;
    this.covering = false;
    this.#table.changed();
  }

  #tap(point) {
    const [{ task, stage }, moves] = [this.#table, this.#moves];
    const cup = task === "cup" || task === "colour" ? moves.cupAt(point) : null;
    if (cup === null) return;
    if (task === "cup") moves.tapCup(cup);
    else moves.tapColour(stage.manifest.cups[cup]);
  }

  #cover(covering) {
    if (covering === this.covering) return;
    this.covering = covering;
    this.#table.changed();
  }
}
