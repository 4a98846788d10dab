// A piece's whole weight passes to the arch in about 0.4 cm, and the ring is green for half of that. It is seen late,
// so the hand slows down as it gets there, and all but stops on green. A quick drag overrides that.
// `gain` is in cm a pixel and `most` in cm a second, each for a slow drag and for a quick one.
const FREE = { gain: [0.016, 0.04], most: [45, 45] };
const LOWERING = { gain: [0.016, 0.04], most: [1.3, 25] };
const TOUCHING = { gain: [0.01, 0.025], most: [45, 45] };
const EASING = { gain: [0.006, 0.015], most: [0.28, 5] };
const ON_GREEN = { gain: [0.002, 0.01], most: [0.03, 3] };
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
  #stage;
  #speed = 0;
  #at = 0;

  constructor(stage) {
    this.#stage = stage;
  }

  /** From pixels with y down, at an event's time, to `[right, up]` in cm. */
  way(across, down, at) {
    const ms = Math.max(at - this.#at, 1);
    this.#speed += ((1000 * Math.hypot(across, down)) / ms - this.#speed) * (1 - Math.exp(-ms / SMOOTHING_MS));
    this.#at = at;
    const haste = Math.min(Math.max((this.#speed - SLOW) / (QUICK - SLOW), 0), 1);
    const mixed = ([slow, quick], share) => slow + share * (quick - slow);
    const cm = (pixels, { gain, most }) => {
      // Never faster than the finger, which the piece would then catch up with.
      const way = Math.abs(pixels) * Math.min(mixed(gain, haste), 1 / this.#stage.pixelsPerCm);
      return Math.sign(pixels) * Math.min(way, (mixed(most, haste ** 3) * Math.min(ms, LONGEST_MS)) / 1000);
    };
    const { hand } = this.#stage;
    return [cm(across, hand?.touching ? TOUCHING : FREE), -cm(down, verticalPace(hand, down > 0))];
  }
}
