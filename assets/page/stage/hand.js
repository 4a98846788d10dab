import { between, placed } from "./geometry.js";
import { handParts } from "./scene.js";

const FINGERTIP_RADIUS = 9; // pixels

/** The held piece, the glove on it, and the meter's ring. */
export function drawHand(brush, scene) {
  const { hand } = scene;
  const { manifest, camera } = brush;
  const { gloves, palm } = manifest.hand;
  const parts = handParts(hand);
  const size = Math.hypot(parts.up.x, parts.up.y);
  const glove = { ...parts.tips, angle: Math.atan2(-parts.up.x, parts.up.y) };
  brush.sprite(manifest.pieces[hand.piece].sprite, scene.pieces[hand.piece]);
  drawSleeve(brush, parts, hand.seat % gloves.length, size);
  brush.sprite(gloves[hand.seat % gloves.length], glove, size);
  if (hand.pulls > 0) {
    const at = camera.toScreen(placed(glove, 0, palm * size));
    brush.drawing(manifest.signs[`pull${hand.pulls}`], at, -Math.atan2(parts.pull.y, parts.pull.x), size * camera.zoom);
  }
  if (hand.cup !== null) brush.sprite(manifest.blocks[hand.cup].frontRim, scene.cups[hand.cup]);
  if (hand.state) drawRing(brush, hand, scene.pieces[hand.piece]);
}

/** Where the guest has sent the hand, which the piece follows. */
export function drawFingertip(brush, point) {
  brush.origin(brush.camera.toScreen(point));
  brush.context.beginPath();
  brush.context.arc(0, 0, FINGERTIP_RADIUS, 0, 2 * Math.PI);
  brush.edgedLine(brush.colours.white, 2.5, 1.25);
}

function drawSleeve(brush, { spine, across }, seat, size) {
  const { context, camera, surface } = brush;
  const { sleeves, sleeveEdge } = brush.manifest.hand;
  const last = across[across.length - 1];
  const onwards = (surface.width + surface.height) / Math.hypot(last.x, last.y);
  const side = (share) => {
    const points = spine.map(({ x, y }, rib) =>
      camera.toScreen({ x: x + share * across[rib].x, y: y + share * across[rib].y }),
    );
    const end = points[points.length - 1];
    return [...points, { x: end.x + onwards * last.y, y: end.y + onwards * last.x }];
  };
  brush.origin();
  for (const [left, right, paint, edge] of sleeves[seat]) {
    context.beginPath();
    curveThrough(context, side(left));
    curveThrough(context, side(right).reverse());
    context.fillStyle = paint;
    context.fill();
    if (edge) {
      context.strokeStyle = edge;
      context.lineWidth = Math.max(sleeveEdge * size * camera.zoom, 1);
      context.stroke();
    }
  }
}

function curveThrough(context, points) {
  context.lineTo(points[0].x, points[0].y);
  for (let index = 1; index < points.length - 1; index++) {
    const end = between(points[index], points[index + 1], index === points.length - 2 ? 1 : 0.5);
    context.quadraticCurveTo(points[index].x, points[index].y, end.x, end.y);
  }
}

function drawRing(brush, { piece, state, borne }, { x, y }) {
  const { context, camera, manifest } = brush;
  const { sprites, gap, leastRadius, fullest, halfWidth, fill } = manifest.ring;
  const radius = Math.max(gap * manifest.pieces[piece].radius * camera.zoom, leastRadius * brush.unit);
  brush.sprite(sprites[state], { x, y, angle: 0 }, radius / camera.zoom);
  if (state !== "touching" || borne <= 0.02) return;
  brush.origin(camera.toScreen({ x, y }), Math.PI / 2);
  context.beginPath();
  context.arc(0, 0, radius, -Math.PI * fullest * borne, Math.PI * fullest * borne);
  brush.edgedLine(fill, 2 * halfWidth * radius, 1.2 * brush.unit);
}
