"""The toy, drawn from poses."""

import cmath
import math
from collections.abc import Collection, Iterable

import numpy as np

from archsim.render.art import cups, rocker
from archsim.render.art.camera import Camera
from archsim.render.art.glove import glove_sprite
from archsim.render.art.hand import draw_hand, reach_of
from archsim.render.art.toy_sprites import ToySprites
from archsim.render.paint import sprites, theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.theme import Colour
from archsim.render.paint.turning import Sprite, Turner
from archsim.toy.geometry import geometry_of
from archsim.toy.position.dead_loads import load_outlines
from archsim.toy.position.poses import Poses, frame_of, placed
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.model import Toy

ROCKER_EDGE: Colour = (190, 197, 228)
STARTER: Colour = (98, 105, 148)
BADGE_UP = 0.64  # share of its cup's height
TABLE_BEHIND = 0.26  # how far the table is seen to reach behind the toy, as a share of the toy's size


class Painter:
    """Draws one toy as a camera sees it. `camera` may be set anew for any frame.

    In a picture that is `moving`, no frame waits for sprites to be turned smoothly.
    """

    def __init__(self, toy: Toy, camera: Camera | None = None, *, moving: bool = True) -> None:
        self.toy, self.geometry, self.camera = toy, geometry_of(toy), camera or Camera.on_toy(toy)
        self._turner, blocks = Turner(hurried=moving), self.geometry.blocks
        self._sprites = ToySprites(self.geometry)
        self._mouths = np.array([1j * block.height for block in blocks])
        self._near_mouth_cm = max((shape.radius for shape in self.geometry.shapes), default=0) + max(
            block.mouth_half_width for block in blocks
        )

    @property
    def sharp(self) -> bool:
        """Whether the last picture was drawn as well as it can be."""
        return self._turner.sharp

    def prepare(self, canvas: Canvas, zoom: float) -> None:
        """Make the art for every zoom from the camera's up to this one, so that no later frame has to."""
        glove_sprite(theme.seat_colour(0)).master(zoom * canvas.scale)
        art = self._sprites
        for doublings in range(math.ceil(math.log2(zoom / self.camera.zoom)) + 1):
            for sprite in {*art.cups, *art.front_rims, *art.lit_rims, *art.pieces, *art.badges}:
                sprite.master(min(self.camera.zoom * 2**doublings, zoom) * canvas.scale)

    def cup_point(self, poses: Poses, cup: int, share: float) -> complex:
        """The stage point on a cup's axis: 0 at its underside, 1 at its mouth."""
        position, angle = frame_of(poses.blocks[cup])
        return self.camera.on_stage(position + share * self._mouths[cup] * cmath.rect(1, angle))

    def cup_at(self, poses: Poses, point: complex) -> int | None:
        gaps = [abs(self.cup_point(poses, cup, 0.6) - point) for cup in range(len(poses.blocks))]
        return gaps.index(min(gaps)) if min(gaps) < 1.1 * self.geometry.blocks[0].height * self.camera.zoom else None

    def room(self, canvas: Canvas) -> None:
        """The wall drifts a little as the camera moves, as a far one would."""
        size, camera = self.geometry.size_cm, self.camera
        looked_at = (camera.in_world(canvas.box.centre) - 0.6j * size) / size
        drift = complex(-math.tanh(looked_at.real), math.tanh(looked_at.imag))
        canvas.backdrop(camera.foot.imag, TABLE_BEHIND * size * camera.zoom, drift)

    def draw(self, canvas: Canvas, poses: Poses, lit: Collection[int] = (), chosen: int | None = None) -> None:
        """The mouths of `lit` cups glow, and the `chosen` one is outlined."""
        self._turner.start_frame(canvas.surface, self.camera.zoom)
        self.base(canvas, poses.base)
        for side, present in enumerate(poses.supports):
            if present:
                self.support(canvas, side, poses.base)
        self._shadows(canvas, poses)
        # The cup that is looked at is the first to be turned smoothly.
        for cup in sorted(range(len(poses.blocks)), key=lambda cup: cup != chosen):
            self.cup(canvas, cup, poses.blocks[cup])
        if chosen is not None:
            outline = placed(cups.silhouette(self._sprites.forms[chosen]), poses.blocks[chosen])
            canvas.stroke(self.camera.outline_on_stage(outline), theme.WHITE, 4, closed=True)
        if not self.toy.arch.solid:
            for cup, pose in enumerate(poses.blocks):
                self.badge(canvas, cup, pose)
        for piece, (x, y, angle) in enumerate(poses.pieces.tolist()):
            if not math.isnan(x):
                self.piece(canvas, piece, self.camera.on_stage(complex(x, y)), angle)
        for cup in self._cups_being_entered(poses):
            self._show(canvas, self._sprites.front_rims[cup], poses.blocks[cup])
        for cup in lit:
            self._show(canvas, self._sprites.lit_rims[cup], poses.blocks[cup])
        self.dead_loads(canvas, poses)

    def hand(self, canvas: Canvas, poses: Poses, colour: Colour) -> None:
        """The glove on the held piece, if there is one. It passes behind the front of the rim."""
        if reach := reach_of(self.geometry, poses):
            draw_hand(canvas, self.camera, reach, colour)
            if reach.cup is not None:
                self._show(canvas, self._sprites.front_rims[reach.cup], poses.blocks[reach.cup])

    def dead_loads(self, canvas: Canvas, poses: Poses) -> None:
        for outline in load_outlines(self.geometry, poses):
            canvas.shape(self.camera.outline_on_stage(outline), STARTER, theme.INK)

    def base(self, canvas: Canvas, pose: Floats) -> None:
        """With its shadow."""
        geometry, half = self.geometry, float(self.geometry.base_outline.real.max())
        if half * self.camera.zoom < 0.55 * max(canvas.box.width, canvas.box.height):  # from near, it is off the stage
            self._shadow(canvas, float(pose[0]), 1.12 * half, 0.4)
        if not self.toy.base.fixed:
            rolled = complex(placed(np.array([1j * self.toy.base.rolling_radius_cm]), pose)[0])
            self._shadow(canvas, rolled.real, 0.42 * half, 0.85)
        self._layers(canvas, rocker.base_layers(geometry), pose)
        if not self.toy.base.fixed:
            self._show(canvas, self._sprites.name_plate, pose)

    def support(self, canvas: Canvas, side: int, pose: Floats, left_in: float = 1.0) -> None:
        self._layers(canvas, rocker.support_layers(self.geometry, side, left_in), pose)

    def cup(self, canvas: Canvas, cup: int, pose: Floats, opacity: float = 1.0) -> None:
        self._show(canvas, self._sprites.cups[cup], pose, opacity)

    def badge(self, canvas: Canvas, cup: int, pose: Floats, opacity: float = 1.0) -> None:
        """The symbol of a cup's colour. It is upright, as on the die."""
        position, angle = frame_of(pose)
        at = self.camera.on_stage(position + BADGE_UP * self._mouths[cup] * cmath.rect(1, angle))
        self._stamp(canvas, self._sprites.badges[cup], at, 0, self.camera.zoom, opacity)

    def piece(
        self, canvas: Canvas, piece: int, at: complex, angle_deg: float, opacity: float = 1.0, size: float = 1.0
    ) -> None:
        self._stamp(canvas, self._sprites.pieces[piece], at, angle_deg, self.camera.zoom * size, opacity)

    def _cups_being_entered(self, poses: Poses) -> list[int]:
        """Only there must the front of the rim be drawn again, over the pieces."""
        x, y, angle_deg = poses.blocks.T
        mouths = x + 1j * y + self._mouths * np.exp(1j * np.radians(angle_deg))
        gaps = abs(mouths[:, None] - (poses.pieces[:, 0] + 1j * poses.pieces[:, 1]))
        near: list[int] = np.flatnonzero((gaps < self._near_mouth_cm).any(axis=1)).tolist()
        return near

    def _shadows(self, canvas: Canvas, poses: Poses) -> None:
        """Of the cups and pieces that have come down to the table."""
        for sprite, pose in zip(self._sprites.cups, poses.blocks, strict=True):
            position, angle = frame_of(pose)
            middle = position + sprite.centre * cmath.rect(1, angle)
            if middle.imag < sprite.radius:
                self._shadow(canvas, middle.real, 1.2 * sprite.radius, 0.7)
        for sprite, (x, y, _) in zip(self._sprites.pieces, poses.pieces.tolist(), strict=True):
            if y < 1.5 * sprite.radius:
                self._shadow(canvas, x, 1.6 * sprite.radius, 0.7)

    def _shadow(self, canvas: Canvas, x_cm: float, half_width_cm: float, darkness: float) -> None:
        at, half = self.camera.on_stage(x_cm), half_width_cm * self.camera.zoom
        tall = min(0.3 * half, 0.1 * self.geometry.size_cm * self.camera.zoom)
        if at.imag - tall < canvas.box.height:
            canvas.stamp(sprites.shadow(canvas.size(2 * half), canvas.size(2 * tall), darkness), at)

    def _layers(self, canvas: Canvas, layers: Iterable[rocker.Layer], pose: Floats) -> None:
        position, angle = frame_of(pose)
        turn = cmath.rect(1, angle)
        for outline, colour, edge in layers:
            points = self.camera.outline_on_stage(position + outline * turn)
            if points.imag.min() < canvas.box.height:
                canvas.shape(points, colour, edge, 1 if edge else 0)

    def _show(self, canvas: Canvas, sprite: Sprite, pose: Floats, opacity: float = 1.0) -> None:
        position, angle = frame_of(pose)
        at = self.camera.on_stage(position + sprite.centre * cmath.rect(1, angle))
        self._stamp(canvas, sprite, at, math.degrees(angle), self.camera.zoom, opacity)

    def _stamp(
        self, canvas: Canvas, sprite: Sprite, at: complex, angle_deg: float, zoom: float, opacity: float
    ) -> None:
        if canvas.box.grown(sprite.radius * zoom).holds(at):
            canvas.stamp(self._turner.turned(sprite, zoom * canvas.scale, angle_deg), at, opacity)
