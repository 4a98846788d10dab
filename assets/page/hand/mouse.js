import { clamp } from "../stage/geometry.js";
import { byId } from "../ui/dom.js";
import { Gain } from "./gain.js";
import { STEP_DEG } from "./moves.js";

const FINE = 0.2; // of every movement, while Shift is down
const JUMP = 200; // pixels: a browser may report a leap as it locks the pointer
const NOTCH = { pixels: 100, degrees: 7.5 };
const DRAG = { ms: 350, pixels: 20 }; // A click that is shorter, or moves less, is no drag.
const [LEFT, RIGHT] = [0, 2];

/** As in the window: it points to choose, and steers a held piece by its movement. */
export class Mouse {
  /** It steers the piece, and is hidden. */
  grasped = false;
  #table;
  #hold;
  #moves;
  #gain;
  #surface = byId("stage");
  #drag = null; // while the button that took the piece is down

  constructor(table, hold, moves) {
    this.#table = table;
    this.#hold = hold;
    this.#moves = moves;
    this.#gain = new Gain(table);
    addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#move(event));
    addEventListener("mouseup", (event) => this.#up(event));
    this.#surface.addEventListener("mousedown", (event) => table.input === "mouse" && this.#down(event));
    this.#surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    byId("play").addEventListener("contextmenu", (event) => event.preventDefault());
    this.#surface.addEventListener("contextmenu", (event) => event.preventDefault());
    byId("go").addEventListener("click", (event) => {
      // After the button's own listener, which takes the piece.
      if (event.detail && table.input === "mouse" && table.task !== "hold") setTimeout(() => this.#grasp());
    });
    document.addEventListener("pointerlockchange", () => {
      if (!document.pointerLockElement) this.#free();
      else if (!this.grasped) document.exitPointerLock();
    });
    addEventListener("blur", () => this.#free());
    table.on("change", () => hold.active || this.#free());
  }

  #grasp() {
    if (!this.#hold.active) return;
    this.grasped = true;
    // Without the lock it works as well, as far as the window's edge.
    this.#surface.requestPointerLock?.()?.catch(() => {});
    this.#table.changed();
  }

  #free() {
    if (!this.grasped) return;
    this.grasped = false;
    this.#drag = null;
    if (document.pointerLockElement) document.exitPointerLock();
    this.#table.changed();
  }

  #move(event) {
    const { movementX, movementY } = event;
    if (!this.grasped) {
      if (event.target === this.#surface && !this.#hold.active && (movementX || movementY)) this.#hover(event);
    } else if (Math.hypot(movementX, movementY) < JUMP) {
      const fine = event.shiftKey ? FINE : 1;
      this.#hold.move(...this.#gain.way(movementX, movementY, event.timeStamp).map((cm) => fine * cm));
      if (this.#drag) this.#drag.pixels += Math.hypot(movementX, movementY);
    }
  }

  #hover(event) {
    const [{ task, stage }, moves] = [this.#table, this.#moves];
    const point = { x: event.clientX, y: event.clientY };
    if (task === "cup") moves.mark(moves.cupAt(point));
    else if (task === "colour") moves.markColour(stage.manifest.cups[moves.cupAt(point)]);
    else if (stage.moving) return;
    else if (task === "lift") moves.pick(stage.nearestPiece(point, moves.move.pile));
    else if ((task === "take" || task === "aim") && !moves.move.hinted) moves.aimAt(stage.toWorld(point));
  }

  #down(event) {
    if (event.button === LEFT) this.#click(event);
    if (event.button !== RIGHT) return;
    if (this.#hold.active) this.#moves.putBack();
    else if (this.#table.task === "lift") this.#table.send("step_back");
    else this.#moves.turn(-3 * STEP_DEG);
  }

  #click(event) {
    const [{ task, stage }, moves] = [this.#table, this.#moves];
    if (this.grasped) {
      this.#hold.letGo();
    } else if (this.#hold.active || task === "hold") {
      moves.take(); // A click that brings the page back must not drop the piece.
      this.#grasp();
    } else if (task === "take" || task === "lift") {
      this.#hover(event);
      moves.take();
      this.#grasp();
      this.#drag = { at: event.timeStamp, pixels: 0 };
    } else if (task === "aim" && !stage.moving) {
      this.#hover(event);
      moves.goOn();
    } else if (task === "cup" || task === "colour") {
      const cup = moves.cupAt({ x: event.clientX, y: event.clientY });
      if (cup === null) return;
      if (task === "cup") moves.choose(cup);
      else moves.name(stage.manifest.cups[cup]);
    }
  }

  #up(event) {
    const drag = this.#drag;
    if (event.button !== LEFT || !drag) return;
    this.#drag = null;
    if (event.timeStamp - drag.at > DRAG.ms && drag.pixels > DRAG.pixels) this.#hold.letGo();
  }

  #wheel(event) {
    if (event.ctrlKey && !this.#hold.active) return; // A trackpad's pinch, which may be undoing a zoom.
    event.preventDefault();
    const way = event.deltaY || event.deltaX; // Shift turns a wheel sideways.
    const notches = clamp(-way / (event.deltaMode ? 3 : NOTCH.pixels), -3, 3);
    this.#moves.turn(notches * (this.#table.task === "aim" ? STEP_DEG : NOTCH.degrees) * (event.shiftKey ? FINE : 1));
  }
}
