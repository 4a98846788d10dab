import { Connection } from "./link/connection.js";

/**
 * The host's table as this page knows it. The rest of the page listens to it:
 * `change` when the words or the buttons may have to change, `event` for a sound, and `refused`.
 */
export class Table {
  /** Its keys are those of archsim/net/views.py. It is null until the host has spoken. */
  view = null;
  /** What the person last used: touch, mouse or keys. */
  input = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  #listeners = { change: [], event: [], refused: [] };
  #ring = null;

  constructor(stage) {
    this.stage = stage;
    this.connection = new Connection({
      view: (message, first) => this.#merge(message, first),
      refused: (text) => this.#tell("refused", text),
      state: () => this.changed(),
    });
  }

  get online() {
    return this.connection.state === "open";
  }

  /** Null for someone who watches. */
  get seat() {
    return this.view?.you.seat ?? null;
  }

  get task() {
    return this.online ? this.view.task : "wait";
  }

  /** The state of the ring round the piece that this seat holds; "safe" is green. */
  get ring() {
    return (this.task === "hold" && this.stage.hand?.state) || null;
  }

  /** This seat holds a piece that is to come out of its cup. */
  get lifting() {
    return this.task === "hold" && this.view.turn.removal;
  }

  get maySit() {
    return this.seat === null && this.view.seats.some((seat) => seat.free);
  }

  may(what) {
    return this.online && this.view.may.includes(what);
  }

  send(type, details) {
    this.connection.send({ type, ...details });
  }

  on(what, listener) {
    this.#listeners[what].push(listener);
  }

  /** For a part of the page that has nothing to show until there is a view. */
  onView(listener) {
    this.on("change", () => this.view && listener(this.view));
  }

  use(input) {
    if (input === this.input) return;
    this.input = input;
    this.changed();
  }

  changed() {
    this.#tell("change");
  }

  #tell(what, ...details) {
    for (const listener of this.#listeners[what]) listener(...details);
  }

  #merge({ view, t, events }, first) {
    if (first) this.stage.restart();
    this.view = { ...(first ? {} : this.view), ...view };
    this.stage.push(this.view, t);
    const ringChanged = this.ring !== this.#ring;
    this.#ring = this.ring;
    if (ringChanged || Object.keys(view).some((key) => !key.startsWith("scene"))) this.changed();
    for (const event of events) setTimeout(() => this.#tell("event", ...event), this.stage.delayMs);
  }
}
