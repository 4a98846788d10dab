import { Brush, FONT } from "./brush.js";
import { Camera } from "./camera.js";
import { clamp, distance, placed } from "./geometry.js";
import { drawFingertip, drawHand } from "./hand.js";
import { drawChoices, drawLean, drawOffered } from "./marks.js";
import { artUrl, Pictures } from "./pictures.js";
import { Replay } from "./replay.js";
import { drawRoom, roomFor } from "./room.js";
import { handParts, readScene, sceneText } from "./scene.js";
import { drawGaveWay, drawStrain, isCritical } from "./strain.js";
import { prefersStillness, Surface } from "./surface.js";
import { Timeline } from "./timeline.js";
import { drawToy } from "./toy.js";

const FINGER = 44; // pixels from a cup's middle within which a tap always counts
const BOBS_A_SECOND = 0.8;
const PULSE_S = 4; // Motion that is only for show dies away over this long, so that nothing is drawn at rest.

/** The scene, composed of the host's art by the host's poses. Screen points are in the canvas's CSS pixels. */
export class Stage {
  #camera = new Camera();
  #timeline = new Timeline();
  #pictures;
  #surface;
  #brush;
  #replay;
  #text = null;
  #shown = null;
  #fingertip = null;
  #boxes = null;
  #framedSize = null; // of the canvas, when the page last gave the boxes
  #fittedSize = null; // and when the camera was last fitted to them
  #changedAt = 0;
  #drawnAt = null; // while one frame follows another

  /** Resolves once the first picture can be drawn. */
  static async load(canvas) {
    const response = await fetch(artUrl("manifest.json"));
    if (!response.ok) throw new Error(`The host did not send its art (${response.status}).`);
    const stage = new Stage(canvas, await response.json());
    await stage.#loadFirstPicture();
    stage.#loadAhead();
    return stage;
  }

  constructor(canvas, manifest) {
    this.manifest = manifest;
    this.#surface = new Surface(canvas, (now) => this.#draw(now), { alpha: false });
    this.#pictures = new Pictures(() => this.#surface.wake());
    this.#brush = new Brush(this.#surface, this.#camera, this.#pictures, manifest);
    this.#replay = new Replay(manifest.slowMotion);
    this.#fit(true);
  }

  /** Call it after each message, with the whole view. */
  push(view, hostMs) {
    if (!view.scenePoses) return;
    const now = performance.now();
    this.#timeline.timeArrival(hostMs, now, view.scenePhase === "held");
    const text = sceneText(view);
    if (text === this.#text) return;
    this.#text = text;
    this.#changedAt = now;
    const scene = readScene(view, this.manifest);
    this.#timeline.add(scene, hostMs);
    this.#replay.watch(this.#timeline.frames);
    if (!this.#replay.playing) this.#camera.aim(scene);
    if (prefersStillness()) this.#camera.settle();
    this.#surface.wake();
  }

  /** How long after a message's quickest arrival its scene is shown. */
  get delayMs() {
    return this.#timeline.delay;
  }

  /** After a reconnection, the host's clock may be another. */
  restart() {
    this.#timeline = new Timeline();
    this.#text = null;
    this.skipReplay();
  }

  /** Two boxes: the `whole` toy stands at the foot of one, and a cup in focus is centred in the `clear` one. */
  frame(boxes) {
    this.#boxes = boxes;
    this.#surface.measure();
    this.#fit(this.#size !== this.#framedSize || !this.#shown);
    this.#framedSize = this.#size;
    this.#surface.wake();
  }

  /** Whether the camera glides. */
  get moving() {
    return this.#camera.moving;
  }

  settle() {
    this.#camera.settle();
    this.#surface.wake();
  }

  get pixelsPerCm() {
    return this.#camera.zoom;
  }

  toWorld(point) {
    return this.#camera.toWorld(point);
  }

  toScreen(point) {
    return this.#camera.toScreen(point);
  }

  /** The cup at or near a point of the screen, or null. With `among`, only those cups count. */
  cupAt(point, among = null) {
    const { blocks } = this.manifest;
    const cups = this.#scene?.cups ?? [];
    const gap = (cup) => distance(this.toScreen(placed(cups[cup], 0, 0.6 * blocks[cup].height)), point);
    const cup = least(among ?? [...cups.keys()], gap);
    return cup !== null && gap(cup) < Math.max(1.1 * blocks[cup].height * this.pixelsPerCm, FINGER) ? cup : null;
  }

  /** Of these pieces, the nearest to a point of the screen; null if none is on the toy. */
  nearestPiece(point, pieces) {
    const poses = this.#scene?.pieces ?? [];
    const shown = pieces.filter((piece) => poses[piece]);
    return least(shown, (piece) => distance(this.toScreen(poses[piece]), point));
  }

  /** `{x, y, radius}` of the piece that waits, is aimed, is picked in a pile or is held; or null. */
  pieceOnScreen() {
    const scene = this.#scene;
    const inPlay = scene?.hand ?? scene?.offered;
    const pose = inPlay && (inPlay.pose ?? scene.pieces[inPlay.piece]);
    if (!pose) return null;
    return { ...this.toScreen(pose), radius: this.manifest.pieces[inPlay.piece].radius * this.pixelsPerCm };
  }

  /** `{x, y, touching, state}`: the hand's own point in cm, and the ring's state; or null. */
  get hand() {
    const hand = this.#timeline.newest?.hand;
    return hand ? { ...handParts(hand).own, touching: hand.touching, state: hand.state } : null;
  }

  /** In cm, or null. It is drawn with no delay. */
  setFingertip(point) {
    if (point?.x === this.#fingertip?.x && point?.y === this.#fingertip?.y) return;
    this.#fingertip = point && { x: point.x, y: point.y };
    this.#surface.wake();
  }

  /** Resolves when the last fall has been shown in slow motion, with a ring on `joint`; or at once if none was seen. */
  async replayFall(joint) {
    const over = this.#replay.start(joint);
    if (!this.#replay.playing) return;
    if (!prefersStillness()) this.#camera.aim(this.#replay.advance(0), true);
    this.#surface.wake();
    await over;
    if (this.#timeline.newest) this.#camera.aim(this.#timeline.newest);
    this.#surface.wake();
  }

  skipReplay() {
    this.#replay.stop();
  }

  /** The newest, so that the page's questions agree with the view that it holds. */
  get #scene() {
    return this.#timeline.newest ?? this.#shown;
  }

  get #size() {
    return `${this.#surface.width} ${this.#surface.height}`;
  }

  #fit(resized) {
    const { width, height } = this.#surface;
    const box = { x: 0, y: 0.1 * height, width, height: 0.7 * height };
    this.#camera.fit(this.#boxes ?? { whole: box, clear: box }, resized);
    this.#fittedSize = this.#size;
  }

  #draw(now) {
    const [brush, camera, timeline] = [this.#brush, this.#camera, this.#timeline];
    const seconds = clamp((now - (this.#drawnAt ?? now - 16)) / 1000, 0, 0.1);
    if (this.#fittedSize !== this.#size) this.#fit(true);
    const replayed = this.#replay.advance(seconds);
    if (replayed && !prefersStillness()) camera.aim(replayed);
    if (prefersStillness()) camera.settle();
    camera.advance(seconds);
    const scene = replayed ?? (timeline.newest ? timeline.sceneAt(now) : this.#shown);
    if (!scene) {
      brush.origin();
      brush.context.fillStyle = brush.colours.panel;
      brush.context.fillRect(0, 0, brush.box.width + 1, brush.box.height + 1);
      return false;
    }
    const liveliness = prefersStillness() ? 0 : clamp(PULSE_S - (now - this.#changedAt) / 1000, 0, 1);
    this.#compose(scene, (hertz) => liveliness * Math.sin((2 * Math.PI * hertz * now) / 1000));
    this.#shown = scene;
    const pulsing = liveliness > 0 && (scene.choice !== null || isCritical(this.manifest, scene));
    const goesOn = pulsing || replayed !== null || camera.moving || !timeline.isOver(now);
    this.#drawnAt = goesOn ? now : null;
    return goesOn;
  }

  #compose(scene, pulse) {
    const brush = this.#brush;
    drawRoom(brush);
    drawToy(brush, scene);
    const label = drawStrain(brush, scene, this.#camera.close ? this.#camera.boxes.clear : brush.box, pulse);
    if (scene.choice?.lean) drawLean(brush, scene, label);
    if (scene.choice) drawChoices(brush, scene, pulse(BOBS_A_SECOND));
    if (scene.offered) drawOffered(brush, scene);
    if (scene.hand) drawHand(brush, scene);
    if (Number.isInteger(scene.gaveWay)) drawGaveWay(brush, scene);
    if (this.#fingertip) drawFingertip(brush, this.#fingertip);
  }

  #loadFirstPicture() {
    const { base, blocks, pieces, shadow } = this.manifest;
    const { wall, table } = roomFor(this.#brush);
    const sprites = [base.namePlate, ...blocks.flatMap((block) => [block.sprite, block.badge])];
    return Promise.all([
      ...[wall, table, shadow].map((name) => this.#pictures.load(name)),
      ...[...sprites, ...pieces.map((piece) => piece.sprite)].map((sprite) => this.#loadSprite(sprite, 0)),
    ]);
  }

  /** What play will soon need, one file at a time. A sharper picture is fetched when it is first shown. */
  async #loadAhead() {
    const { blocks, hand, ring } = this.manifest;
    const font = new FontFace(FONT, `url("${artUrl("font-bold.otf")}")`);
    document.fonts.add(font);
    await font.load().catch(() => {}); // The system's font will do.
    this.#surface.wake();
    const rims = blocks.flatMap((block) => [block.litRim, block.frontRim]);
    for (const sprite of [...rims, ...Object.values(ring.sprites), ...hand.gloves]) await this.#loadSprite(sprite, 64);
    for (const { sprite } of blocks) await this.#loadSprite(sprite, 256);
  }

  /** With this radius in pixels; or for 0, about as large as it is when the whole toy is shown. */
  #loadSprite(number, radius) {
    if (number === null) return null;
    const { width, height, ratio } = this.#surface;
    const sprite = this.manifest.sprites[number];
    const whole = (ratio * Math.min(width, 1.2 * height)) / (2.2 * this.manifest.base.halfWidth);
    return this.#pictures.loadSprite(sprite, radius ? radius / sprite.radius : whole);
  }
}

function least(items, measure) {
  return items.reduce((best, item) => (best === null || measure(item) < measure(best) ? item : best), null);
}
