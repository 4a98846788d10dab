import { centreOf, clamp, distance, mix } from "./geometry.js";

const GLIDE_S = 0.55;
const FOLLOW_S = 0.12; // the lag behind a fall that spreads
const SLACK = 5; // pixels by which a cup may lie off its place at rest, and the camera stay where it is
const LOST = 0.3; // A cup that swings this share of the clear box's height from its place is watched from afar.

/**
 * Where the table's frame lies on the screen: `x` and `y` are where the level toy touches the table, and `zoom` is in
 * CSS pixels a cm. It stays still under a hand, and while the toy swings it only ever pulls back.
 */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** It looks at one cup. */
  close = false;
  boxes = null;
  #region = null;
  #start = null; // of a glide; null while it follows a fall
  #goal = null;
  #glidedS = 0;
  #phase = "rest";

  get moving() {
    return this.#goal !== null && !isAt(this, this.#goal);
  }

  toScreen({ x, y }) {
    return { x: this.x + x * this.zoom, y: this.y - y * this.zoom };
  }

  toWorld({ x, y }) {
    return { x: (x - this.x) / this.zoom, y: (this.y - y) / this.zoom };
  }

  /** Under a hand, the boxes take effect only if the screen itself was `resized`. */
  fit(boxes, resized) {
    this.boxes = boxes;
    if (!this.#region || (this.#phase === "held" && !resized)) return;
    this.#head(this.#region, this.close);
    if (resized) this.settle();
  }

  /** Look at what the scene has in focus. With `cut`, forget where it looked before. */
  aim(scene, cut = false) {
    const was = this.#phase;
    this.#phase = scene.phase;
    const [region, close] = scene.focus ? [scene.focus, true] : [scene.whole, false];
    if (cut || !this.#region) {
      this.#head(region, close);
      this.settle();
    } else if (scene.phase === "fallen") {
      this.#followFall(scene.whole, was === "fallen");
    } else if (scene.phase === "held") {
      if (was !== "held" && !this.close) this.#head(region, close);
      this.settle();
    } else if (was === "fallen") {
      this.#head(region, close);
    } else {
      this.#follow(region, close, scene);
    }
  }

  advance(seconds) {
    if (!this.moving) return;
    this.#glidedS += seconds;
    const share = clamp(this.#glidedS / GLIDE_S, 0, 1);
    if (!this.#start) {
      this.#place(this, 1 - Math.exp(-seconds / FOLLOW_S));
      if (distance(this, this.#goal) < 0.2 && Math.abs(this.zoom / this.#goal.zoom - 1) < 1e-3) this.settle();
    } else if (share < 1) {
      this.#place(this.#start, share * share * (3 - 2 * share));
    } else {
      this.settle();
    }
  }

  settle() {
    if (this.#goal) Object.assign(this, this.#goal);
  }

  #place(from, share) {
    for (const key of ["x", "y", "zoom"]) this[key] = mix(from[key], this.#goal[key], share);
  }

  #follow(region, close, scene) {
    const goal = this.#on(region, close);
    const off = distance(goal, this.#goal);
    const growth = goal.zoom / this.#goal.zoom;
    if (scene.phase === "busy" && close) {
      if (this.close && off >= LOST * this.boxes.clear.height) this.#head(scene.whole, false);
    } else if (!(scene.phase === "busy" && growth > 1) && (Math.abs(growth - 1) > 0.005 || off >= SLACK)) {
      this.#head(region, close);
    }
  }

  /** It gives up no room that it once needed, so it does not pump in and out. */
  #followFall(wreck, begun) {
    const kept = begun || !this.close ? this.#region : wreck;
    const [left, right] = [Math.min(kept.left, wreck.left), Math.max(kept.right, wreck.right)];
    this.#head({ left, right, bottom: 0, top: kept.top }, false);
    this.#start = null;
  }

  #head(region, close) {
    const goal = this.#on(region, close);
    this.#region = region;
    this.close = close;
    if (this.#goal && this.#start && isAt(goal, this.#goal)) return;
    this.#start = { x: this.x, y: this.y, zoom: this.zoom };
    this.#goal = goal;
    this.#glidedS = 0;
  }

  /** A cup is in the middle of the clear box, and the whole toy stands at the foot of its own. */
  #on({ left, bottom, right, top }, close) {
    const box = close ? this.boxes.clear : this.boxes.whole;
    const zoom = Math.max(Math.min(box.width / (right - left), box.height / (top - bottom)), 1e-3);
    const middle = centreOf(box);
    const y = close ? middle.y + (zoom * (bottom + top)) / 2 : box.y + box.height;
    return { x: middle.x - (zoom * (left + right)) / 2, y, zoom };
  }
}

const isAt = (a, b) => a.x === b.x && a.y === b.y && a.zoom === b.zoom;
