// The signs of a move that is being got ready. Distances are in stage units, as in the window.

import { direction, holds, keptIn, placed, towards } from "./geometry.js";

const CURSOR_LENGTH = 34;

/** The cursor over the marked cups, and a dot over the others that may be chosen. `bob` is from -1 to 1. */
export function drawChoices(brush, { cups, lit, choice }, bob) {
  const { camera, unit, box } = brush;
  for (const cup of lit) {
    const mouth = camera.toScreen(placed(cups[cup], 0, brush.manifest.blocks[cup].height));
    const outwards = direction(camera.toScreen(cups[cup]), mouth);
    if (!choice.marked.includes(cup)) {
      brush.sign("choice", keptIn(box, towards(mouth, outwards, 18 * unit), 11 * unit));
      continue;
    }
    // On a narrow screen there is no room beside the lowest cups, so the cursor comes from higher up.
    let way = outwards;
    const tail = () => towards(mouth, way, (CURSOR_LENGTH + 16) * unit);
    for (let step = 0; step < 8 && !holds(box, tail()); step++) way -= 0.15 * Math.sign(Math.cos(outwards));
    brush.sign(choice.warn ? "cursor-warn" : "cursor", towards(mouth, way, (7 + 3 * bob) * unit), way);
    if (choice.warn) {
      const at = keptIn(box, towards(mouth, way - Math.sign(Math.cos(outwards) || 1), 45 * unit), 20 * unit);
      brush.sign("danger", at);
      brush.text("!", { x: at.x, y: at.y + 3 * unit }, 17.5, brush.colours.dark);
    }
  }
}

/** Over the end of the base that would go down, and clear of the strain's `label`. */
export function drawLean(brush, { base, cups, choice: { lean, warn } }, label) {
  const { camera, unit, manifest } = brush;
  const foot = manifest.joints[manifest.joints.length - 1];
  const feet = [placed(cups[0], ...manifest.joints[0].inner), placed(cups[foot.cup], ...foot.inner)];
  const halfSpan = Math.hypot(feet[1].x - feet[0].x, feet[1].y - feet[0].y) / 2;
  const at = camera.toScreen(placed(base, 0.72 * Math.sign(lean) * halfSpan, manifest.base.deck));
  at.y -= 20 * unit;
  const beside = label && Math.abs(at.x - label.x - label.width / 2) < label.width / 2 + 19 * unit;
  if (beside && at.y - 44 * unit < label.y + label.height && label.y < at.y + 14 * unit) {
    Object.assign(at, { x: label.x + label.width / 2, y: label.y - 16 * unit });
  }
  brush.sign(`lean${Math.abs(lean)}${warn ? "-warn" : ""}`, at);
}

/** The piece that waits over its cup, is picked in a pile, or is aimed by the steady hand. */
export function drawOffered(brush, scene) {
  const { role, piece, pose, landing, tone } = scene.offered;
  const { sprite, outline } = brush.manifest.pieces[piece];
  if (role === "picked") {
    if (scene.pieces[piece]) brush.outline(outline, scene.pieces[piece], brush.colours.white, 3);
  } else if (role === "aimed" && !landing) {
    brush.sprite(sprite, pose, 1, 0.45);
    brush.sign("no-room", brush.camera.toScreen(pose));
  } else {
    if (landing) {
      brush.sprite(sprite, landing, 1, 0.35);
      brush.outline(outline, landing, brush.manifest.colours.tones[tone], 2.6);
    }
    brush.sprite(sprite, pose);
  }
}
