import { Pictures } from "./pictures.js";
import { prefersStillness, Surface } from "./surface.js";

// In a die's half sides.
const WIDTH = 5.7;
const HEIGHT = 3.5;
const FOOT = 1.9; // from a die's middle to the end of its shadow
const APART = 2.44;
const HIGHEST = 3.6; // of a whole leap

/** The two dice, at the foot of their canvas. They leap as high as it lets them. */
export class Dice {
  #art;
  #surface;
  #pictures;
  #dice = null;
  #thrownAt = null;

  constructor(canvas, manifest) {
    this.#art = manifest.dice;
    this.#surface = new Surface(canvas, (now) => this.#draw(now));
    this.#pictures = new Pictures(() => this.#surface.wake());
    this.#loadAhead();
  }

  /** `{number, colour, removal, tumbling}`. Before a roll, the number and the colour are null. */
  show(dice) {
    if (JSON.stringify(dice) === JSON.stringify(this.#dice)) return;
    if (!dice?.tumbling) this.#thrownAt = null;
    else if (!this.#dice?.tumbling) this.#thrownAt = performance.now();
    this.#dice = dice && { ...dice };
    this.#surface.wake();
  }

  async #loadAhead() {
    for (const { faces, tumble, shadow } of this.#art.each) {
      for (const name of [faces[0].rest, tumble, shadow]) await this.#pictures.load(name);
    }
    for (const { rest, landing } of this.#art.each.flatMap((die) => die.faces.slice(1))) {
      await this.#pictures.load(rest);
      await this.#pictures.load(landing);
    }
  }

  #draw(now) {
    const { context, width, height, ratio } = this.#surface;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    if (!this.#dice) return false;
    const { number, colour, removal, tumbling } = this.#dice;
    const half = Math.min(width / WIDTH, height / HEIGHT);
    const room = { across: Math.min(width / half - WIDTH, 1), up: Math.min((height / half - HEIGHT) / HIGHEST, 1) };
    const thrown = this.#thrownAt !== null && !prefersStillness();
    const step = thrown ? Math.round((Math.max(now - this.#thrownAt, 0) / 1000) * this.#art.stepsASecond) : Infinity;
    for (const die of removal ? [1] : [0, 1]) {
      const x = width / 2 + (removal ? 0 : (die - 0.5) * APART * half);
      context.setTransform(ratio * half, 0, 0, ratio * half, ratio * x, ratio * (height - FOOT * half));
      // Dice that do not tumble keep the roll to themselves for as long as the others would.
      this.#drawDie(this.#art.each[die], tumbling && !thrown ? null : [number, colour][die], step, room);
    }
    return step < this.#art.each[0].throw.length;
  }

  /** `room` is the share of a throw's sideways and upward travel that the canvas can hold. */
  #drawDie(die, rolled, step, { across, up }) {
    const face = die.faces.find((each) => each.face === rolled) ?? die.faces[0];
    const [pose, x, y, height] = die.throw[step] ?? [0, 0, 0, 0];
    if (pose === 0) {
      this.#stamp(face.rest, die.halfSide, 0, 0);
      return;
    }
    this.#surface.context.globalAlpha = 1 / (1 + 0.6 * height);
    this.#stamp(die.shadow, die.halfSide, across * x, up * y);
    this.#surface.context.globalAlpha = 1;
    const [row, place] = pose <= die.landingPoses ? [face.landing, pose] : [die.tumble, pose - die.landingPoses];
    this.#stamp(row, die.blurredHalfSide, across * x, up * (y - height), place - 1);
  }

  /** One square of a row of them. */
  #stamp(name, halfSide, x, y, place = 0) {
    const image = this.#pictures.get(name);
    if (!image) return;
    const [pixels, side] = [image.height, image.height / halfSide];
    this.#surface.context.drawImage(image, place * pixels, 0, pixels, pixels, x - side / 2, y - side / 2, side, side);
  }
}
