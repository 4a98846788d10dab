import { between, centreOf, direction, distance, holds, keptIn, placed, towards } from "./geometry.js";

// In stage units.
const LABEL_SIZE = 17;
const LABEL_HEIGHT = 30;
const POINTER_ROOM = 36;

/** Whether any crack throbs. */
export const isCritical = (manifest, scene) => scene.cracks.some(([, crack]) => manifest.strain.cracks[crack].critical);

/**
 * The cracks, and words for the worst. A joint in danger outside `within` is pointed to from that box's edge.
 * `pulse(hertz)` is the swing, from -1 to 1, of motion that is only for show. Returns the words' box, if any.
 */
export function drawStrain(brush, scene, within, pulse) {
  const { strain, joints } = brush.manifest;
  const end = ({ cup }, point) => brush.camera.toScreen(placed(scene.cups[cup], ...point));
  let named = null;
  for (const [joint, number] of scene.cracks) {
    const crack = strain.cracks[number];
    const [inner, outer] = [end(joints[joint], joints[joint].inner), end(joints[joint], joints[joint].outer)];
    const throb = crack.critical ? pulse(strain.throbsASecond) : 0;
    drawCrack(brush, crack, inner, outer, throb);
    const middle = between(inner, outer, 0.5);
    if (crack.words && holds(within, middle)) named ??= { crack, joint };
    else if (crack.words) drawPointer(brush, crack, within, middle, throb);
  }
  if (!named) return null;
  const opening = joints.map((joint) => end(joint, joint.inner));
  return drawLabel(brush, named.crack, opening, named.joint, within);
}

/** A ring on the joint that gave way. */
export function drawGaveWay(brush, scene) {
  const { cup, inner, outer } = brush.manifest.joints[scene.gaveWay];
  const ends = [inner, outer].map((point) => brush.camera.toScreen(placed(scene.cups[cup], ...point)));
  brush.origin(between(...ends, 0.5));
  brush.context.beginPath();
  brush.context.arc(0, 0, 0.72 * distance(...ends) + 4 * brush.unit, 0, 2 * Math.PI);
  brush.edgedLine(brush.colours.white, 4 * brush.unit, 2 * brush.unit);
}

function drawCrack(brush, crack, inner, outer, throb) {
  const { lengths } = brush.manifest.strain;
  const length = distance(inner, outer);
  const fitting = lengths.findIndex((drawn) => Math.SQRT2 * drawn * brush.unit > length);
  const size = fitting < 0 ? lengths.length - 1 : fitting;
  const swell = 0.04 * throb;
  const start = between(inner, outer, -swell / 2);
  const scale = ((1 + swell) * length) / lengths[size];
  brush.drawing(crack.drawings[size], start, direction(inner, outer), scale, scale);
}

function drawPointer(brush, crack, within, joint, throb) {
  const centre = centreOf(within);
  const room = (side) => Math.max(side / 2 - POINTER_ROOM * brush.unit, 1);
  const [across, down] = [Math.abs(joint.x - centre.x), Math.abs(joint.y - centre.y)];
  const at = between(centre, joint, Math.min(room(within.width) / across, room(within.height) / down));
  const way = direction(centre, joint);
  brush.sign(crack.critical ? "pointer-critical" : "pointer", towards(at, way, 2 * throb), way);
}

/** Under the arch, where it hides no cup. `opening` is the inner end of each joint. */
function drawLabel(brush, crack, opening, joint, within) {
  const { context, unit } = brush;
  const [width, height] = [brush.textWidth(crack.words, LABEL_SIZE) + 26 * unit, LABEL_HEIGHT * unit];
  const at = clearOfArch(opening, joint, width, height);
  // Pushed back into the view, it would lie on the cup in play.
  if (distance(keptIn(within, at, width / 2, height / 2), at) > 0) return null;
  context.fillStyle = crack.colour;
  brush.origin(at, direction(at, opening[joint]));
  context.beginPath();
  context.moveTo(0, 7 * unit);
  context.lineTo(distance(at, opening[joint]) - 4 * unit, 0);
  context.lineTo(0, -7 * unit);
  context.fill();
  brush.origin(at);
  context.beginPath();
  context.arc((width - height) / 2, 0, height / 2, -Math.PI / 2, Math.PI / 2);
  context.arc((height - width) / 2, 0, height / 2, Math.PI / 2, -Math.PI / 2);
  context.fill();
  brush.text(crack.words, at, LABEL_SIZE, crack.ink);
  return { x: at.x - width / 2, y: at.y - height / 2, width, height };
}

/** The first point, from a joint to the roomy middle of the opening, at which a box clears every underside. */
function clearOfArch(opening, joint, width, height) {
  const start = opening[joint];
  const half = opening.length >> 1;
  const crown = between(opening[half - 1], opening[half], 0.5);
  const middle = between(between(opening[0], opening[opening.length - 1], 0.5), crown, 1 / 3);
  const shares = opening.slice(1).map((corner, index) => {
    const { x, y } = towards({ x: 0, y: 0 }, direction(opening[index], corner) + Math.PI / 2, 1);
    const depth = (point) => (point.x - corner.x) * x + (point.y - corner.y) * y;
    const needed = (height + Math.abs(x) * width + Math.abs(y) * height) / 2;
    return (needed - depth(start)) / Math.max(depth(middle) - depth(start), 1e-9);
  });
  return between(start, middle, Math.min(Math.max(0, ...shares), 1));
}
