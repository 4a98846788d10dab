import { clamp } from "./geometry.js";

// A finer picture costs a phone more than its owner can see.
const MOST_RATIO = 2.5;
const MOST_PIXELS = 4e6;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const prefersStillness = () => calm.matches;

/** A canvas that keeps the size of its CSS box, and draws only when it is woken. */
export class Surface {
  width = 0;
  height = 0;
  ratio = 1;
  #canvas;
  #draw;
  #awake = false;

  /** `draw(now)` returns whether it wants another frame. */
  constructor(canvas, draw, options) {
    this.#canvas = canvas;
    this.#draw = draw;
    this.context = canvas.getContext("2d", options);
    this.measure();
    new ResizeObserver(() => {
      this.measure();
      this.#paint(); // at once, or the canvas would be stretched for a frame
    }).observe(canvas);
    // A phone may throw the picture away while the page is hidden.
    canvas.addEventListener("contextrestored", () => this.wake());
    document.addEventListener("visibilitychange", () => this.wake());
  }

  measure() {
    this.width = this.#canvas.clientWidth;
    this.height = this.#canvas.clientHeight;
    const affordable = Math.min(Math.sqrt(MOST_PIXELS / (this.width * this.height)), MOST_RATIO);
    this.ratio = clamp(devicePixelRatio, 0.25, affordable);
  }

  wake() {
    if (this.#awake) return;
    this.#awake = true;
    requestAnimationFrame((now) => {
      this.#awake = false;
      this.#paint(now);
    });
  }

  #paint(now = performance.now()) {
    const [width, height] = [Math.round(this.width * this.ratio), Math.round(this.height * this.ratio)];
    if (width === 0 || height === 0) return;
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    if (this.#draw(now)) this.wake();
  }
}
