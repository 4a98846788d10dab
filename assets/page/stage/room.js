import { clamp, placed } from "./geometry.js";

/** Of the rooms that the host draws, the one nearest to the screen's shape. */
export function roomFor({ manifest, surface }) {
  const misfit = ({ width, height }) => Math.abs(Math.log(width / height / (surface.width / surface.height)));
  return manifest.room.shapes.reduce((best, shape) => (misfit(shape) < misfit(best) ? shape : best));
}

/** The wall drifts a little as the camera moves, as a far one would. */
export function drawRoom(brush) {
  const { context, camera, pictures, manifest } = brush;
  const { width, height } = brush.surface;
  const { sizeCm, room } = manifest;
  const shape = roomFor(brush);
  const [wall, table] = [pictures.get(shape.wall), pictures.get(shape.table)];
  brush.origin();
  if (wall) {
    const lookedAt = camera.toWorld({ x: width / 2, y: height / 2 });
    const scale = (1 + 2 * room.spare) * Math.max(width / wall.width, height / wall.height);
    const [across, down] = [scale * wall.width, scale * wall.height];
    const left = (width - across) / 2 - room.spare * width * Math.tanh(lookedAt.x / sizeCm);
    context.drawImage(wall, left, room.spare * height * (Math.tanh(lookedAt.y / sizeCm - 0.6) - 1), across, down);
  } else {
    context.fillStyle = brush.colours.panel;
    context.fillRect(0, 0, width + 1, height + 1);
  }
  const edge = clamp(camera.y - room.tableBehind * sizeCm * camera.zoom, 0, height);
  if (table && edge < height) context.drawImage(table, 0, edge, width + 1, height + 1);
}

export function drawBaseShadow(brush, pose) {
  const { halfWidth, rollingRadius } = brush.manifest.base;
  drawShadow(brush, pose.x, 1.12 * halfWidth, 0.4);
  if (rollingRadius) drawShadow(brush, placed(pose, 0, rollingRadius).x, 0.42 * halfWidth, 0.85);
}

/** Of the cups and pieces that have come down to the table. */
export function drawFallenShadows(brush, scene) {
  const { blocks, pieces, sprites } = brush.manifest;
  scene.cups.forEach((pose, cup) => {
    const { centre, radius } = sprites[blocks[cup].sprite];
    const middle = placed(pose, ...centre);
    if (middle.y < radius) drawShadow(brush, middle.x, 1.2 * radius, 0.7);
  });
  scene.pieces.forEach((pose, piece) => {
    if (pose && pose.y < 1.5 * pieces[piece].radius) drawShadow(brush, pose.x, 1.6 * pieces[piece].radius, 0.7);
  });
}

function drawShadow(brush, x, halfWidth, darkness) {
  const { context, camera, manifest } = brush;
  const image = brush.pictures.get(manifest.shadow);
  if (!image) return;
  const tall = Math.min(0.3 * halfWidth, 0.1 * manifest.sizeCm);
  brush.origin(camera.toScreen({ x, y: 0 }), 0, camera.zoom);
  context.globalAlpha = darkness;
  context.drawImage(image, -halfWidth, -tall, 2 * halfWidth, 2 * tall);
  context.globalAlpha = 1;
}
