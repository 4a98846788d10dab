import { clamp, placed } from "./geometry.js";

export const FONT = "archsim-stage";

/** Puts the host's sprites and drawings on a surface, as a camera sees them. */
export class Brush {
  #paths = new Map();

  constructor(surface, camera, pictures, manifest) {
    Object.assign(this, { surface, camera, pictures, manifest, context: surface.context });
    this.colours = manifest.colours.theme;
  }

  get box() {
    return { x: 0, y: 0, width: this.surface.width, height: this.surface.height };
  }

  /** The CSS pixels of one of the window's stage units, in which marks and lines are measured. */
  get unit() {
    return clamp(Math.min(this.surface.width, this.surface.height) / 720, 0.8, 1.6);
  }

  /** Draw about this point of the screen from now on. The angle is clockwise. */
  origin({ x, y } = { x: 0, y: 0 }, angle = 0, scale = 1) {
    const { ratio } = this.surface;
    const [cos, sin] = [ratio * scale * Math.cos(angle), ratio * scale * Math.sin(angle)];
    this.context.setTransform(cos, sin, -sin, cos, ratio * x, ratio * y);
  }

  /** `scale` is in cm for each of the sprite's own units. */
  sprite(number, pose, scale = 1, opacity = 1) {
    const { context, surface } = this;
    const sprite = this.manifest.sprites[number];
    const zoom = scale * this.camera.zoom;
    const at = this.camera.toScreen(placed(pose, scale * sprite.centre[0], scale * sprite.centre[1]));
    const reach = 1.5 * sprite.radius * zoom;
    if (at.x < -reach || at.y < -reach || at.x > surface.width + reach || at.y > surface.height + reach) return;
    const picture = this.pictures.best(sprite, zoom * surface.ratio);
    if (!picture) return;
    this.origin(at, -pose.angle, zoom / picture.size);
    context.globalAlpha = opacity;
    context.drawImage(picture.image, -picture.image.width / 2, -picture.image.height / 2);
    context.globalAlpha = 1;
  }

  /** A drawing's layers are `[path, fill, edge, the edge's width in stage units]`. */
  drawing(layers, at, angle, scale, unit = this.unit) {
    const { context } = this;
    this.origin(at, angle, scale);
    context.lineJoin = "round";
    for (const [text, fill, edge, width] of layers) {
      if (!this.#paths.has(text)) this.#paths.set(text, new Path2D(text));
      if (fill) {
        context.fillStyle = fill;
        context.fill(this.#paths.get(text));
      }
      if (edge) {
        context.strokeStyle = edge;
        context.lineWidth = (width * unit) / scale;
        context.stroke(this.#paths.get(text));
      }
    }
  }

  /** A drawing in cm, in a body's frame. */
  onBody(layers, pose) {
    this.drawing(layers, this.camera.toScreen(pose), -pose.angle, this.camera.zoom);
  }

  outline(path, pose, colour, width) {
    this.onBody([[path, null, colour, width]], pose);
  }

  sign(name, at, angle = 0) {
    this.drawing(this.manifest.signs[name], at, angle, this.unit);
  }

  /** Stroke the context's present path, over a darker and wider line. Widths are in pixels. */
  edgedLine(colour, width, edge) {
    const { context } = this;
    context.strokeStyle = this.colours.dark;
    context.lineWidth = width + 2 * edge;
    context.stroke();
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }

  /** `size` is in stage units, and the width that it returns is in pixels. */
  textWidth(words, size) {
    this.context.font = `${size * this.unit}px "${FONT}", sans-serif`;
    return this.context.measureText(words).width;
  }

  text(words, at, size, colour) {
    const width = this.textWidth(words, size);
    this.origin(at);
    this.context.fillStyle = colour;
    this.context.fillText(words, -width / 2, 0.36 * size * this.unit);
  }
}
