import { clamp } from "./geometry.js";
import { sceneBetween } from "./scene.js";

// All times are in ms.
const FRAME = 1000 / 30;
const REST = 3.5 * FRAME; // The host sends nothing at rest, so a longer gap than this is not a move.
const LEAST_DELAY = FRAME + 12;
const MOST_DELAY = 250;
const MOST_DELAY_STEERING = 100; // A hand that eases a piece on needs a prompt picture more than an even one.
const ARRIVALS_KEPT = 90;
const SCENES_KEPT = 150;
const CATCHING_UP = 0.08; // The picture's time may run this much fast or slow while the delay changes.

/** The scenes that have come, played a little late so that they are evenly spaced again. */
export class Timeline {
  /** From the oldest: `{at, scene}`, by the host's clock. */
  frames = [];
  delay = LEAST_DELAY;
  #transits = [];
  #wantedLag = 0;
  #lag = 0; // of the picture's time, by the host's clock, behind this page's clock
  #lastNow = 0;
  #played = -Infinity;

  get newest() {
    return this.frames[this.frames.length - 1]?.scene ?? null;
  }

  /** Any message tells how the network is doing, even if the scene is the same. */
  timeArrival(hostMs, now, steering = false) {
    const transit = now - hostMs;
    // A page that has slept finds its own clock set back against the host's.
    if (transit < Math.min(...this.#transits) - MOST_DELAY) this.#transits = [];
    this.#transits = [...this.#transits.slice(1 - ARRIVALS_KEPT), transit];
    const sorted = [...this.#transits].sort((a, b) => a - b);
    const jitter = sorted[Math.floor(0.97 * (sorted.length - 1))] - sorted[0];
    this.delay = Math.min(LEAST_DELAY + jitter, steering ? MOST_DELAY_STEERING : MOST_DELAY);
    this.#wantedLag = sorted[0] + this.delay;
    if (this.isOver(now) || Math.abs(this.#wantedLag - this.#lag) > MOST_DELAY) this.#lag = this.#wantedLag;
  }

  add(scene, hostMs) {
    const last = this.frames[this.frames.length - 1];
    if (last && hostMs - last.at > REST) this.frames.push({ at: hostMs - FRAME, scene: last.scene });
    this.frames.push({ at: hostMs, scene });
    this.frames.splice(0, this.frames.length - SCENES_KEPT);
  }

  sceneAt(now) {
    const most = CATCHING_UP * clamp(now - this.#lastNow, 0, 2 * FRAME);
    this.#lag += clamp(this.#wantedLag - this.#lag, -most, most);
    this.#lastNow = now;
    // When the delay grows, the picture waits and never steps back.
    this.#played = clamp(now - this.#lag, this.#played, this.frames[this.frames.length - 1].at);
    return sceneAmong(this.frames, this.#played);
  }

  /** Whether the newest scene is due. */
  isOver(now) {
    return this.frames.length === 0 || now - this.#lag >= this.frames[this.frames.length - 1].at;
  }
}

export function sceneAmong(frames, at) {
  let index = frames.length - 1;
  while (index > 0 && frames[index].at > at) index--;
  const [old, next] = [frames[index], frames[index + 1]];
  if (!next || at <= old.at) return old.scene;
  return sceneBetween(old.scene, next.scene, (at - old.at) / (next.at - old.at));
}
