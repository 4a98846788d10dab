// The signs of a move that is being got ready. Distances are in stage units, as in the window.

import { direction, keptIn, placed, towards } from "./geometry.js";

const CURSOR_REACH = 24; // from a mouth to the middle of its cursor

/** The cursor over the marked cups, and a dot over the others that may be chosen. `bob` is from -1 to 1. */
export function drawChoices(brush, { cups, lit, choice }, bob) {
  const { camera, unit, box } = brush;
  const mouthOf = (cup) => camera.toScreen(placed(cups[cup], 0, brush.manifest.blocks[cup].height));
  // On a narrow screen there is little room beside the lowest cups.
  const over = (cup, reach, room) =>
    keptIn(box, towards(mouthOf(cup), -Math.PI / 2 - cups[cup].angle, reach * unit), room * unit);
  for (const cup of lit) {
    if (!choice.marked.includes(cup)) brush.sign("choice", over(cup, 18, 11));
  }
  for (const cup of choice.marked) {
    const [mouth, middle] = [mouthOf(cup), over(cup, CURSOR_REACH, 20)];
    // Pushed in by the screen's edge, it comes from higher up instead.
    const lacking = (CURSOR_REACH * unit) ** 2 - (middle.x - mouth.x) ** 2;
    if (lacking > (middle.y - mouth.y) ** 2 + 1) middle.y = mouth.y - Math.sqrt(lacking);
    const way = direction(mouth, middle);
    brush.sign(choice.warn ? "cursor-warn" : "cursor", towards(mouth, way, (7 + 3 * bob) * unit), way);
    if (!choice.warn) continue;
    const beside = towards(middle, way + (Math.cos(way) > 0 ? -1 : 1) * (Math.PI / 2), 38 * unit);
    const at = keptIn(box, beside, 20 * unit);
    brush.sign("danger", at);
    brush.text("!", { x: at.x, y: at.y + 3 * unit }, 17.5, brush.colours.dark);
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
