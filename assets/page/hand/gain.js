import { clamp, mix } from "../stage/geometry.js";

// A piece's whole weight passes to the arch in about 0.4 cm, and the ring is green for half of that. It is seen late,
// so the hand slows down as it gets there, and all but stops on green. A quick drag overrides that.
// `gain` is in cm a pixel and `most` in cm a second, each for a slow drag and for a quick one.
const FREE = { gain: [0.016, 0.04], most: [45, 45] };
const LOWERING = { gain: [0.016, 0.04], most: [1.3, 25] };
const TOUCHING = { gain: [0.01, 0.025], most: [45, 45] };
const EASING = { gain: [0.006, 0.015], most: [0.28, 5] };
const ON_GREEN = { gain: [0.002, 0.01], most: [0.03, 3] };
// In removal the piece runs ahead of the finger below it. In its pile, it is still no faster than by Lift out.
const DRAWING_OUT = { gain: [0.035, 0.05], most: [6, 9], outruns: true };
const LIFTING = { gain: [0.08, 0.12], most: [15, 45], outruns: true };
const [SLOW, QUICK] = [100, 700]; // pixels a second
const SMOOTHING_MS = 60;
const LONGEST_MS = 100; // A longer time between two events was a pause.

function verticalPace(hand, downwards) {
  if (hand?.state === "safe") return ON_GREEN;
  if (!hand?.touching) return downwards && hand ? LOWERING : FREE;
  return downwards || hand.state === "pressing" ? EASING : TOUCHING;
}

/** Turns the way of a finger or a mouse into the way of the hand. */
export class Gain {
  #table;
  #speed = 0;
  #at = 0;

  constructor(table) {
    this.#table = table;
  }

  /** From pixels with y down, at an event's time, to `[right, up]` in cm. */
  way(across, down, at) {
    const { stage, view } = this.#table;
    const ms = Math.max(at - this.#at, 1);
    this.#speed += ((1000 * Math.hypot(across, down)) / ms - this.#speed) * (1 - Math.exp(-ms / SMOOTHING_MS));
    this.#at = at;
    const haste = clamp((this.#speed - SLOW) / (QUICK - SLOW), 0, 1);
    const cm = (pixels, { gain, most, outruns }) => {
      // Otherwise never faster than the finger, which the piece would then catch up with.
      const way = Math.abs(pixels) * Math.min(mix(...gain, haste), outruns ? Infinity : 1 / stage.pixelsPerCm);
      return Math.sign(pixels) * Math.min(way, (mix(...most, haste ** 3) * Math.min(ms, LONGEST_MS)) / 1000);
    };
    const { hand } = stage;
    if (hand && view.turn.removal && down < 0 && hand.state !== "pressing") {
      const pace = hand.touching ? DRAWING_OUT : LIFTING;
      return [cm(across, pace), -cm(down, pace)];
    }
    return [cm(across, hand?.touching ? TOUCHING : FREE), -cm(down, verticalPace(hand, down > 0))];
  }
}
