import { clamp } from "../stage/geometry.js";

const TICK_MS = 1000 / 60;
const LONGEST_MS = 250; // What the hand did in a longer stall would be a yank.
const JUST_TAKEN_MS = 400; // so that a double press does not drop the piece
const ARRIVED_MS = 600; // By then, a hand that is left alone has come to where it was sent.
const DRAW_BACK_MS = 250;
const EDGE = 16; // pixels: the hand is not sent nearer to the screen's edge

const rounded = (value, most) => Math.round(1e4 * clamp(value, -most, most)) / 1e4;

/** A piece in the real hand. Its movements are streamed with their times, and the game's time passes only by them. */
export class Hold {
  /** Called before each message with its seconds, for a source of movement that is held down. */
  onTick = () => {};
  #table;
  #grip = null; // while it streams
  #ended = false; // The person has let go or put back, with this grip.
  #timer = 0;
  #way = { right: 0, up: 0, turn: 0 };
  #fingertip = null;
  #sentAt = 0;
  #movedAt = 0;
  #takenAt = 0;

  constructor(table) {
    this.#table = table;
    table.on("change", () => this.#follow());
    table.on("refused", () => table.task !== "hold" && this.#giveUp());
    document.addEventListener("visibilitychange", () => document.hidden && this.#giveUp());
  }

  get active() {
    return this.#grip !== null;
  }

  /** The piece is in the hand, and time stands still until the person takes hold again. */
  get interrupted() {
    return this.#table.task === "hold" && !this.active;
  }

  take() {
    if (this.active) return;
    const { stage } = this.#table;
    stage.settle();
    const piece = stage.pieceOnScreen();
    this.#fingertip = stage.hand ?? (piece && stage.toWorld(piece));
    this.#takenAt = performance.now();
    this.#grasp();
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#table.changed();
  }

  /** The piece may no longer be as it is shown, so nothing is done to it. */
  get blind() {
    return this.active && this.#table.connection.silent;
  }

  /** In cm, with y up. */
  move(right, up) {
    if (!this.active || this.blind) return;
    const way = this.#keptOnScreen(right, up);
    this.#way.right += way.x;
    this.#way.up += way.y;
    this.#movedAt = performance.now();
    if (this.#fingertip) this.#showFingertip({ x: this.#fingertip.x + way.x, y: this.#fingertip.y + way.y });
  }

  turn(degrees) {
    if (this.active && !this.blind) this.#way.turn += degrees;
  }

  letGo() {
    if (performance.now() - this.#takenAt > JUST_TAKEN_MS) this.#end("let_go");
  }

  putBack() {
    this.#end("put_back");
  }

  #end(how) {
    if (this.blind) this.#giveUp();
    if (!this.active) return;
    this.#ended = true;
    this.#tick();
    this.#table.send(how, { grip: this.#grip });
  }

  #grasp() {
    this.#grip = this.#table.view.grip;
    this.#ended = false;
    this.#way = { right: 0, up: 0, turn: 0 };
    this.#sentAt = performance.now();
    this.#table.send("take", { grip: this.#grip });
  }

  #giveUp() {
    this.#stop();
    this.#table.changed();
  }

  #stop() {
    clearInterval(this.#timer);
    this.#grip = null;
    this.#showFingertip(null);
  }

  #follow() {
    if (!this.active) return;
    const { task, view, seat } = this.#table;
    const same = view.grip === this.#grip;
    if (task !== "hold") {
      const onItsWay = same && (task === "take" || task === "lift");
      if (!onItsWay) this.#stop();
    } else if (!same && view.stopped_for === seat) {
      // After a hiccup. Someone whose letting go was lost in it has left the piece, and their clock must not run.
      if (this.#ended) this.#stop();
      else this.#grasp();
    }
  }

  #tick() {
    const now = performance.now();
    const ms = clamp(now - this.#sentAt, 1, LONGEST_MS);
    this.onTick(ms / 1000);
    const { right, up, turn } = this.#way;
    const way = ms < LONGEST_MS && { right: rounded(right, 100), up: rounded(up, 100), turn: rounded(turn, 180) };
    this.#table.send("hand", { grip: this.#grip, ms: rounded(ms, LONGEST_MS), ...way });
    this.#way = { right: 0, up: 0, turn: 0 };
    this.#sentAt = now;
    this.#drawBack(ms, now - this.#movedAt > ARRIVED_MS);
  }

  /** A hand whose piece is held back does not get to where it was sent. */
  #drawBack(ms, idle) {
    const { hand } = this.#table.stage;
    if (!hand || !(hand.touching || idle)) return;
    const { x, y } = this.#fingertip ?? hand;
    const near = Math.hypot(hand.x - x, hand.y - y) < 0.005;
    const left = near ? 0 : Math.exp(-ms / DRAW_BACK_MS);
    this.#showFingertip({ x: hand.x + left * (x - hand.x), y: hand.y + left * (y - hand.y) });
  }

  #showFingertip(point) {
    this.#fingertip = point;
    this.#table.stage.setFingertip(point);
  }

  /** A piece that is lifted must be carried beyond its cup's reach, wherever that is. */
  #keptOnScreen(right, up) {
    const { stage, view } = this.#table;
    if (!this.#fingertip || view.turn.removal) return { x: right, y: up };
    const least = stage.toWorld({ x: EDGE, y: innerHeight - EDGE });
    const most = stage.toWorld({ x: innerWidth - EDGE, y: EDGE });
    const kept = (way, axis) => {
      const from = this.#fingertip[axis];
      return clamp(way, Math.min(least[axis] - from, 0), Math.max(most[axis] - from, 0));
    };
    return { x: kept(right, "x"), y: kept(up, "y") };
  }
}
