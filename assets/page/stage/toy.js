import { distance, placed } from "./geometry.js";
import { drawBaseShadow, drawFallenShadows } from "./room.js";

/** Without the piece in the hand. */
export function drawToy(brush, scene) {
  const { base, blocks, pieces } = brush.manifest;
  drawBaseShadow(brush, scene.base);
  brush.onBody(base.drawing, scene.base);
  if (base.namePlate !== null) brush.sprite(base.namePlate, scene.base);
  drawFallenShadows(brush, scene);
  for (const [cup, pose] of scene.cups.entries()) brush.sprite(blocks[cup].sprite, pose);
  if (scene.chosen !== null) {
    brush.outline(blocks[scene.chosen].outline, scene.cups[scene.chosen], brush.colours.white, 3.5);
  }
  for (const [cup, { badge, badgeHeight }] of blocks.entries()) {
    if (badge !== null) brush.sprite(badge, { ...placed(scene.cups[cup], 0, badgeHeight), angle: 0 });
  }
  for (const [piece, pose] of scene.pieces.entries()) {
    if (pose && piece !== scene.hand?.piece) brush.sprite(pieces[piece].sprite, pose);
  }
  for (const [cup, pose] of scene.cups.entries()) {
    const { height, mouthHalfWidth, frontRim, loads } = blocks[cup];
    const mouth = placed(pose, 0, height);
    const enters = (at, piece) => at && distance(at, mouth) < pieces[piece].radius + mouthHalfWidth;
    if (scene.pieces.some(enters)) brush.sprite(frontRim, pose);
    if (loads.length > 0) brush.onBody(loads, pose);
  }
  for (const cup of scene.lit) brush.sprite(blocks[cup].litRim, scene.cups[cup]);
}
