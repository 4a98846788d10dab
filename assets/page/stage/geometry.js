/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, angle: number}} Pose In cm with y up, and radians anticlockwise. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In CSS pixels. */

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const mix = (from, to, share) => from + (to - from) * share;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const direction = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

export const between = (a, b, share) => ({ x: mix(a.x, b.x, share), y: mix(a.y, b.y, share) });

export const towards = (point, angle, length) => ({
  x: point.x + length * Math.cos(angle),
  y: point.y + length * Math.sin(angle),
});

/** A point of a body's own frame, in the table's. */
export function placed(pose, x, y) {
  const cos = Math.cos(pose.angle);
  const sin = Math.sin(pose.angle);
  return { x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos };
}

/** It turns the shorter way round. */
export function poseBetween(a, b, share) {
  const turn = b.angle - a.angle;
  const shorter = turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
  return { x: mix(a.x, b.x, share), y: mix(a.y, b.y, share), angle: a.angle + shorter * share };
}

export const centreOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });

/** The nearest point that is at least these margins inside the box. */
export const keptIn = (box, point, across, down = across) => ({
  x: clamp(point.x, box.x + across, box.x + box.width - across),
  y: clamp(point.y, box.y + down, box.y + box.height - down),
});

export const holds = (box, point) => distance(keptIn(box, point, 0), point) === 0;
