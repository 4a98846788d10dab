// A piece's whole weight passes to the arch in about 0.4 cm, and the ring is green for half of that. It is seen late,
// so the hand slows down as it gets there. Each pair is in cm a pixel, for a slow drag and for a quick one.
const FREE = [0.016, 0.04];
const TOUCHING = [0.01, 0.025];
const EASING = [0.005, 0.012];
const ON_GREEN = [0.0015, 0.008];
const [SLOW, QUICK] = [80, 600]; // pixels a second
const SMOOTHING_MS = 60;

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
    const ms = Math.max(at - this.#at, 4);
    this.#speed += ((1000 * Math.hypot(across, down)) / ms - this.#speed) * (1 - Math.exp(-ms / SMOOTHING_MS));
    this.#at = at;
    const haste = Math.min(Math.max((this.#speed - SLOW) / (QUICK - SLOW), 0), 1);
    // Never faster than the finger, which the piece would then catch up with.
    const gain = ([slow, quick]) => Math.min(slow + haste * (quick - slow), 1 / this.#stage.pixelsPerCm);
    const hand = this.#stage.hand;
    const sideways = hand?.touching ? TOUCHING : FREE;
    const downwards = hand?.state === "safe" ? ON_GREEN : hand?.touching ? EASING : FREE;
    return [across * gain(sideways), -down * gain(down > 0 ? downwards : sideways)];
  }
}
