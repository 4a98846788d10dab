// Reading the keys that archsim/net/scene.py writes.

import { between, mix, poseBetween } from "./geometry.js";

const ABSENT = -32768;
const STEPS_A_TURN = 65536;

/** The scene's keys as one text, which is the same for as long as the scene is. */
export function sceneText(view) {
  return JSON.stringify(Object.entries(view).filter(([key]) => key.startsWith("scene")));
}

export function readScene(view, manifest) {
  const { stepCm } = manifest;
  const bodies = rows(view.scenePoses, 3).map(([x, y, turn]) =>
    x === ABSENT ? null : { x: x * stepCm, y: y * stepCm, angle: (2 * Math.PI * turn) / STEPS_A_TURN },
  );
  const firstPiece = 1 + manifest.blocks.length;
  const offered = view.scenePiece;
  return {
    base: bodies[0],
    cups: bodies.slice(1, firstPiece),
    pieces: bodies.slice(firstPiece),
    hand: view.sceneHand && readHand(view.sceneHand, stepCm),
    offered: offered && { ...offered, pose: readPose(offered.pose), landing: readPose(offered.landing) },
    phase: view.scenePhase,
    whole: readRegion(view.sceneWhole),
    focus: view.sceneFocus && readRegion(view.sceneFocus),
    cracks: view.sceneCracks,
    lit: view.sceneLit,
    chosen: view.sceneChosen,
    choice: view.sceneChoice,
  };
}

/** What is in only one of the two scenes is as it is in the first. */
export function sceneBetween(old, next, share) {
  if (old === next || (old.phase === "fallen" && next.phase !== "fallen")) return old;
  const pose = (a, b) => (a && b ? poseBetween(a, b, share) : a);
  const same = (a, b) => a && b && a.piece === b.piece;
  const scene = {
    ...old,
    base: pose(old.base, next.base),
    cups: old.cups.map((cup, index) => pose(cup, next.cups[index])),
    pieces: old.pieces.map((piece, index) => pose(piece, next.pieces[index])),
  };
  if (same(old.hand, next.hand)) {
    const points = old.hand.points.map((point, index) => between(point, next.hand.points[index], share));
    scene.hand = { ...old.hand, points, borne: mix(old.hand.borne, next.hand.borne, share) };
  }
  if (same(old.offered, next.offered)) {
    const [a, b] = [old.offered, next.offered];
    scene.offered = { ...a, pose: pose(a.pose, b.pose), landing: pose(a.landing, b.landing) };
  }
  return scene;
}

/** `up` is one of the glove's units, towards the wrist. `across` leads from the sleeve's spine to its left edge. */
export function handParts({ points: [own, tips, up, pull, ...sleeve] }) {
  return { own, tips, up, pull, spine: sleeve.slice(0, sleeve.length / 2), across: sleeve.slice(sleeve.length / 2) };
}

function readHand([piece, seat, cup, touching, pulls, state, borne, packed], stepCm) {
  const points = rows(packed, 2).map(([x, y]) => ({ x: x * stepCm, y: y * stepCm }));
  return { piece, seat, cup, touching, pulls, state, borne, points };
}

const readPose = (pose) => (pose ? { x: pose[0], y: pose[1], angle: (pose[2] * Math.PI) / 180 } : null);

const readRegion = ([left, bottom, right, top]) => ({ left, bottom, right, top });

function rows(packed, width) {
  const numbers = new DataView(Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0)).buffer);
  return Array.from({ length: numbers.byteLength / 2 / width }, (_, row) =>
    Array.from({ length: width }, (_, column) => numbers.getInt16(2 * (row * width + column), true)),
  );
}
