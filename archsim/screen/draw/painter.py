"""The toy, drawn from poses."""

import cmath
import math
from collections.abc import Callable, Collection, Hashable

import numpy as np
import pygame

from archsim.screen.draw.camera import Camera
from archsim.screen.ui import theme
from archsim.screen.ui.canvas import Canvas
from archsim.screen.ui.outlines import DISC, SYMBOLS
from archsim.screen.ui.sprites import Sketch
from archsim.screen.ui.theme import Colour, mix
from archsim.toy.geometry import geometry_of
from archsim.toy.model import Toy
from archsim.toy.plane import Floats, inset, polygon
from archsim.toy.poses import Poses, frame_of, placed

SHARPNESS = 2  # sprites are drawn this much larger, and shrunk as they are turned
MOST_TURNED = 3000  # turned sprites kept at 1280 by 720, some 60 MB
ZOOM_NOTCHES = 64  # sizes to which a sprite is shrunk for each halving of the zoom: about 1% apart
ROCKER: Colour = (11, 11, 17)
ROCKER_EDGE: Colour = (104, 108, 146)
WHITE: Colour = (255, 255, 255)
VEE = polygon(-1 + 0.85j, -0.24 - 0.85j, 0.24 - 0.85j, 1 + 0.85j, 0.5 + 0.85j, -0.35j, -0.5 + 0.85j)  # the keystone's


class Painter:
    """Draws one toy as a camera sees it. For a picture that is `moving`, every sprite is made before it is needed.

    `camera` may be set anew for any frame: the sprites made for the first camera are scaled to suit.
    """

    def __init__(self, toy: Toy, camera: Camera | None = None, *, moving: bool = True) -> None:
        self.toy, self.geometry, self.camera = toy, geometry_of(toy), camera or Camera.on_toy(toy)
        self._moving, self._first_zoom = moving, self.camera.zoom
        self._pieces, self._colours = toy.all_pieces, toy.arch.compartment_colours
        self._scale = 0.0
        self._sprites: dict[Hashable, pygame.Surface] = {}
        self._turned: dict[Hashable, pygame.Surface] = {}
        deck = self.geometry.base_hull.imag.max()
        self._inlay = (self.geometry.base_outline - 0.72j * deck) * 0.74 + 0.68j * deck

    def cup_point(self, poses: Poses, cup: int, share: float) -> complex:
        """The stage point on a cup's axis: 0 at its underside, 1 at its mouth."""
        position, angle = frame_of(poses.blocks[cup])
        return self.camera.on_stage(
            position + cmath.rect(share * self.geometry.blocks[cup].height, angle + math.pi / 2)
        )

    def cup_at(self, poses: Poses, point: complex) -> int | None:
        gaps = [abs(self.cup_point(poses, cup, 0.6) - point) for cup in range(len(poses.blocks))]
        return gaps.index(min(gaps)) if min(gaps) < 1.1 * self.geometry.blocks[0].height * self.camera.zoom else None

    def draw(self, canvas: Canvas, poses: Poses, lit: Collection[int] = (), glow: float = 1.0) -> None:
        """While any compartments are `lit`, the others are dimmed."""
        for side, present in enumerate(poses.supports):
            if present:
                self.support(canvas, side, poses.base)
        self.base(canvas, poses.base)
        for cup in lit:
            self.halo(canvas, poses, cup, glow)
        for cup, pose in enumerate(poses.blocks):
            self.cup(canvas, cup, pose, 0.62 if lit and cup not in lit else 1.0)
        for piece in np.flatnonzero(~np.isnan(poses.pieces[:, 0])).tolist():
            x, y, angle = poses.pieces[piece].tolist()
            self.piece(canvas, piece, self.camera.on_stage(complex(x, y)), angle)

    def base(self, canvas: Canvas, pose: Floats) -> None:
        for starter in self.geometry.starters:
            canvas.shape(self.camera.outline_on_stage(placed(starter, pose)), (24, 24, 34), ROCKER_EDGE)
        canvas.shape(self.camera.outline_on_stage(placed(self.geometry.base_outline, pose)), ROCKER, ROCKER_EDGE)
        canvas.shape(self.camera.outline_on_stage(placed(self._inlay, pose)), (19, 19, 29), smooth=False)

    def support(self, canvas: Canvas, side: int, pose: Floats, left_in: float = 1.0) -> None:
        """A support is twisted out of the picture, so it narrows towards the middle."""
        outline = self.geometry.supports[side]
        outline = outline - outline.real * (1 - 0.98 * left_in) + (side - 0.5) * 0.3
        hollow = outline.mean() + (outline - outline.mean()) * 0.72 - 0.04j * outline.imag.max()
        canvas.shape(self.camera.outline_on_stage(placed(outline, pose)), (30, 30, 46), ROCKER_EDGE)
        canvas.shape(self.camera.outline_on_stage(placed(hollow, pose)), (48, 49, 76), (70, 72, 104))

    def halo(self, canvas: Canvas, poses: Poses, cup: int, glow: float = 1.0) -> None:
        self._turn(canvas, ("halo", cup), self._halo, cup, self.cup_point(poses, cup, 0.5), poses.blocks[cup, 2], glow)

    def cup(self, canvas: Canvas, cup: int, pose: Floats, opacity: float = 1.0) -> None:
        position, angle = frame_of(pose)
        middle = position + cmath.rect(self.geometry.blocks[cup].height / 2, angle + math.pi / 2)
        self._turn(canvas, ("cup", cup), self._cup, cup, self.camera.on_stage(middle), pose[2], opacity)

    def piece(
        self, canvas: Canvas, piece: int, at: complex, angle_deg: float, opacity: float = 1.0, size: float = 1.0
    ) -> None:
        self._turn(canvas, ("piece", id(self._pieces[piece])), self._piece, piece, at, angle_deg, opacity, size)

    def _turn(
        self,
        canvas: Canvas,
        key: tuple[Hashable, ...],
        make: Callable[[int, float], pygame.Surface],
        index: int,
        at: complex,
        angle_deg: float,
        opacity: float,
        size: float = 1.0,
    ) -> None:
        if canvas.scale != self._scale:
            self._scale = canvas.scale
            self._sprites.clear()
            self._turned.clear()
            if self._moving:
                self._prepare(canvas)
        # The coarsest turn that moves no edge by more than about half a pixel at the usual size.
        notch = 2.0 if key[0] == "piece" else 0.5
        angle = round(float(angle_deg) / notch) * notch % 360
        zoom = round(math.log2(self.camera.zoom * size / self._first_zoom) * ZOOM_NOTCHES)
        image = self._turned.get((key, angle, zoom))
        if image is None:
            if len(self._turned) * canvas.scale**2 > MOST_TURNED:
                self._turned.clear()
            # pygame's turning is smooth only while it shrinks by little more than half.
            doublings = math.floor(zoom / ZOOM_NOTCHES + 0.25)
            shrink = 2 ** (zoom / ZOOM_NOTCHES - doublings) / SHARPNESS
            # Never exactly upright, which pygame would draw by another method, half a pixel away.
            image = pygame.transform.rotozoom(self._sprite(key, make, index, doublings), angle or 0.01, shrink)
            self._turned[key, angle, zoom] = image
        canvas.stamp(image, at, opacity)

    def _sprite(
        self, key: Hashable, make: Callable[[int, float], pygame.Surface], index: int, doublings: int
    ) -> pygame.Surface:
        if (key, doublings) not in self._sprites:
            if doublings < 0:
                sprite = pygame.transform.smoothscale_by(self._sprite(key, make, index, doublings + 1), 0.5)
            else:
                sprite = make(index, self._first_zoom * self._scale * SHARPNESS * 2**doublings)
            self._sprites[key, doublings] = sprite
        return self._sprites[key, doublings]

    def _prepare(self, canvas: Canvas) -> None:
        """Make every sprite now, off the stage, so that no frame in play has to."""
        away = -1e4 - 1e4j
        for cup in range(len(self._colours)):
            self._turn(canvas, ("halo", cup), self._halo, cup, away, 0, 1)
        for piece in range(len(self._pieces)):
            self.piece(canvas, piece, away, 0)

    def _cup(self, cup: int, pixels: float) -> pygame.Surface:
        block, name = self.geometry.blocks[cup], self._colours[cup]
        colour, middle = theme.PAINTS[name], 0.5j * block.height
        sketch = Sketch(block.hull[2].real + middle, pixels, colour, middle)
        sketch.fill(block.hull, mix(colour, theme.DARK, 0.62))
        left, right = block.hull[[3, 2]]
        sketch.fill(polygon(left, right, right * 0.99 - 0.16j, left * 0.99 - 0.16j), colour, 0.35)
        if cup == self.toy.arch.keystone:
            sketch.fill(VEE * 0.3 * block.height + 1.15 * middle - 0.06j, theme.DARK, 0.5)
            sketch.fill(VEE * 0.3 * block.height + 1.15 * middle, mix(colour, WHITE, 0.2), 0.9)
        else:
            # On a round label, so that nobody takes the symbol for a piece.
            sketch.fill(DISC * 0.19 * block.height + 1.44 * middle, colour, 0.8)
            sketch.fill(SYMBOLS[name] * 0.125 * block.height + 1.44 * middle, theme.DARK, 0.9)
        sketch.fill(block.outline, mix(colour, theme.DARK, 0.35))
        return sketch.fill(inset(block.outline, 0.03), colour).surface()

    def _halo(self, cup: int, pixels: float) -> pygame.Surface:
        block = self.geometry.blocks[cup]
        colour, middle = mix(theme.PAINTS[self._colours[cup]], WHITE, 0.6), 0.5j * block.height
        spread = 0.13 * block.height
        sketch = Sketch(block.hull[2].real + middle + 3.5 * spread * (1 + 1j), pixels, colour, middle)
        return sketch.fill(inset(block.hull, -0.8 * spread), colour, 1, spread).surface()

    def _piece(self, piece: int, pixels: float) -> pygame.Surface:
        shape, kind = self.geometry.shapes[piece], self._pieces[piece]
        colour, spread = theme.NEON[kind.colour], 0.16 * kind.size_cm
        sketch = Sketch((shape.radius + 2.2 * spread) * (1 + 1j), pixels, colour)
        sketch.fill(shape.outline, colour, 0.95, spread).fill(shape.outline, mix(colour, WHITE, 0.65))
        return sketch.fill(inset(shape.outline, 0.05 * kind.size_cm), colour).surface()
