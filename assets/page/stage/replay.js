import { mix } from "./geometry.js";
import { sceneAmong } from "./timeline.js";

const KEPT_MS = 1500; // on either side of the moment at which the fall was certain
const LEAD_MS = 120; // The camera makes room for where things will be this much later.
const RING_S = [-0.3, 0.04]; // from that moment: while the joint that gave way is marked
const UNMARKED = { focus: null, cracks: [], lit: [], chosen: null, choice: null, offered: null };

/** Keeps the last fall, and plays it in slow motion. */
export class Replay {
  #speeds;
  #frames = [];
  #fellAt = 0;
  #seconds = 0;
  #done = null;
  #joint = null;

  /** `speeds` are pairs: the seconds since the fall was certain, and how fast to play then. */
  constructor(speeds) {
    this.#speeds = speeds;
  }

  get playing() {
    return this.#done !== null;
  }

  /** Call it with the timeline's frames after each new one. */
  watch(frames) {
    const [before, newest] = [frames[frames.length - 2], frames[frames.length - 1]];
    if (newest.scene.phase !== "fallen") {
      this.stop();
      this.#frames = [];
    } else if (before && before.scene.phase !== "fallen") {
      this.#fellAt = newest.at;
      this.#frames = frames.filter((frame) => frame.at > newest.at - KEPT_MS);
    } else if (this.#frames.length > 0 && newest.at < this.#fellAt + KEPT_MS) {
      this.#frames.push(newest);
    }
  }

  /** Resolves when it is over. */
  start(joint = null) {
    this.stop();
    this.#joint = joint;
    if (this.#frames.length === 0) return Promise.resolve();
    this.#seconds = this.#speeds[0][0];
    return new Promise((resolve) => {
      this.#done = resolve;
    });
  }

  stop() {
    this.#done?.();
    this.#done = null;
  }

  /** The scene after so many more seconds of watching, without its marks. Null once it is over. */
  advance(seconds) {
    const next = this.#speeds.findIndex(([at]) => at > this.#seconds);
    if (next < 0) this.stop();
    if (!this.playing) return null;
    const [[from, slower], [to, faster]] = this.#speeds.slice(next - 1);
    this.#seconds += seconds * mix(slower, faster, (this.#seconds - from) / (to - from));
    const at = this.#fellAt + 1000 * this.#seconds;
    const scene = sceneAmong(this.#frames, at);
    const { whole } = sceneAmong(this.#frames, at + LEAD_MS);
    const hand = scene.hand && { ...scene.hand, state: null };
    const gaveWay = this.#seconds >= RING_S[0] && this.#seconds <= RING_S[1] ? this.#joint : null;
    return { ...scene, ...UNMARKED, hand, whole, gaveWay, phase: "fallen" };
  }
}
