// The parts of the stage that need no canvas. test_stage.py runs this beside them, with sample.json.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Camera } from "./camera.js";
import { Replay } from "./replay.js";
import { handParts, readScene, sceneBetween } from "./scene.js";
import { Timeline } from "./timeline.js";

const sample = JSON.parse(readFileSync("sample.json", "utf8"));
const held = readScene(sample.view, sample.manifest);
const FRAME = 1000 / 30;
const box = { x: 0, y: 100, width: 360, height: 400 };

const near = (got, wanted, within) => assert.ok(Math.abs(got - wanted) < within, `${got} is not ${wanted}`);
const at = (x, changes = {}) => ({ ...held, base: { x, y: 0, angle: 0 }, ...changes });
const placeOf = ({ x, y, zoom }) => ({ x, y, zoom });

function cameraOn(scene) {
  const camera = new Camera();
  camera.fit({ whole: box, clear: box }, true);
  camera.aim(scene);
  return camera;
}

/** The base's x at each of 60 pictures a second, as `[hostMs, x, arrival]` come. */
function watch(messages) {
  const timeline = new Timeline();
  const shown = [];
  for (let now = messages[0][2]; messages.length > 0 || !timeline.isOver(now - FRAME); now += FRAME / 2) {
    while (messages[0]?.[2] <= now) {
      const [hostMs, x, arrival] = messages.shift();
      timeline.timeArrival(hostMs, arrival);
      timeline.add(at(x), hostMs);
    }
    shown.push(timeline.sceneAt(now).base.x);
  }
  return shown;
}

test("the host's poses are read as they were written", () => {
  for (const [index, pose] of [held.base, ...held.cups, ...held.pieces].entries()) {
    const sent = sample.poses[index];
    assert.equal(pose === null, sent === null);
    for (const [axis, got] of (pose ? [pose.x, pose.y, pose.angle] : []).entries()) near(got, sent[axis], 0.005);
  }
  near(handParts(held.hand).own.y, sample.grip[1], 0.005);
});

test("an even move stays even through 50 ms of jitter", () => {
  let [seed, arrival] = [7, 0];
  const messages = Array.from({ length: 600 }, (_, frame) => {
    seed = (seed * 16807) % 2147483647;
    arrival = Math.max(arrival, 5000 + frame * FRAME + (50 * seed) / 2147483647);
    return [frame * FRAME, 2 * frame, arrival];
  });
  const shown = watch(messages);
  const steps = shown.slice(1).map((x, index) => x - shown[index]);
  assert.ok(steps.every((step) => step >= 0));
  for (const step of steps.slice(60, -10)) near(step, 1, 0.1);
});

test("a move after a rest starts from where things lay", () => {
  const shown = watch([
    [0, 0, 10],
    [5000, 6, 5010],
    [5000 + FRAME, 12, 5010 + FRAME],
  ]);
  assert.ok(shown.find((x) => x > 0) < 4);
  assert.equal(shown.at(-1), 12);
});

test("a stall does not make the picture late for a hand that steers", () => {
  const timeline = new Timeline();
  for (let frame = 0; frame < 20; frame++) timeline.timeArrival(frame * FRAME, 20 * FRAME);
  assert.ok(timeline.delay > 200);
  timeline.timeArrival(21 * FRAME, 21 * FRAME, true);
  assert.ok(timeline.delay <= 100);
});

test("an angle wraps the short way, and a piece that comes or goes does not fly", () => {
  const [left, right] = [3.1, -3.1].map((angle) => ({ x: 1, y: 2, angle }));
  const scene = sceneBetween(at(0, { pieces: [left, null, left] }), at(0, { pieces: [right, right, null] }), 0.5);
  near(scene.pieces[0].angle, Math.PI, 1e-9);
  assert.deepEqual(scene.pieces.slice(1), [null, left]);
});

test("the camera glides to a cup, ends exactly, and is still under a hand", () => {
  const camera = cameraOn(at(0, { phase: "rest", focus: null }));
  camera.aim(at(0, { phase: "rest" }));
  camera.advance(0.2);
  assert.ok(camera.moving);
  camera.advance(1);
  const close = placeOf(camera);
  assert.deepEqual(close, placeOf(cameraOn(held)));
  camera.aim({ ...held, focus: held.whole });
  camera.fit({ whole: box, clear: { ...box, y: 0 } }, false);
  camera.advance(1);
  assert.deepEqual(placeOf(camera), close);
});

test("after a fall the camera comes back, even if the next game is already busy", () => {
  const standing = at(0, { phase: "busy", focus: null });
  const camera = cameraOn(standing);
  camera.aim({ ...standing, phase: "fallen", whole: { ...held.whole, left: -90 } });
  for (let frame = 0; frame < 120; frame++) camera.advance(1 / 60);
  assert.ok(!camera.moving && camera.toScreen({ x: -90, y: 0 }).x > -1);
  camera.aim(standing);
  camera.advance(1);
  assert.deepEqual(placeOf(camera), placeOf(cameraOn(standing)));
});

test("a fall is shown again more slowly, and only if it was seen", async () => {
  const [replay, frames] = [new Replay(sample.manifest.slowMotion), []];
  await replay.start();
  for (let frame = -60; frame < 60; frame++) {
    frames.push({ at: frame * FRAME, scene: at(frame / 30, { phase: frame < 0 ? "busy" : "fallen" }) });
    replay.watch(frames);
  }
  const [over, shown] = [replay.start(), []];
  for (let scene = replay.advance(0); scene; scene = replay.advance(1 / 60)) shown.push(scene.base.x);
  await over;
  assert.ok(shown[0] < -0.5 && shown.at(-1) > 0.7 && shown.length / 60 > 2 * (shown.at(-1) - shown[0]));
});
