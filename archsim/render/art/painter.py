"""The toy, drawn from poses."""

import cmath
import math
from collections.abc import Callable, Collection, Hashable
from functools import lru_cache

import numpy as np
import pygame

from archsim.render.art.camera import Camera
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.render.paint.outlines import DISC, SYMBOLS
from archsim.render.paint.sprites import Sketch
from archsim.render.paint.theme import Colour, mix
from archsim.toy.geometry import Geometry, geometry_of
from archsim.toy.position.dead_loads import load_outlines
from archsim.toy.position.poses import Poses, frame_of, placed
from archsim.toy.shape.blocks import Block
from archsim.toy.shape.plane import Floats, Points, inset, polygon
from archsim.toy.spec.model import Toy

SHARPNESS = 2  # sprites are drawn this much larger, and shrunk as they are turned
MOST_TURNED = 3000  # turned sprites kept at 1280 by 720, some 60 MB
MOST_SPRITE_STORES = 16  # the page of toys alone shows eight
ZOOM_NOTCHES = 64  # sizes to which a sprite is shrunk for each halving of the zoom: about 1% apart
ROCKER: Colour = (122, 130, 172)
ROCKER_EDGE: Colour = (190, 197, 228)
ROCKER_RECESS: Colour = (70, 75, 116)
STARTER: Colour = (98, 105, 148)
RECESSES = 6
# Badges fade as any block strays from where it was built, between these shares of the arch's size.
BADGES_FADE, BADGES_GONE = 0.1, 0.2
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
        if toy.arch.is_building:  # The colours are the game's, and mean nothing in stone.
            self._colours = ("white",) * toy.arch.blocks
        self._kinds = [toy.pieces.index(kind) for kind in self._pieces]
        self._scale = 0.0
        self._sprites: dict[Hashable, pygame.Surface] = {}
        self._turned: dict[Hashable, pygame.Surface] = {}
        self._recesses = _recesses(self.geometry)
        self._built = np.array([block.position for block in self.geometry.blocks])
        narrowest = min(block.hull[1].real for block in self.geometry.blocks)
        self._badge_cm = min(0.62 * narrowest, 0.047 * self.geometry.size_cm)  # its radius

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
        standing = self._standing(poses)
        for cup, pose in enumerate(poses.blocks):
            opacity = 0.62 if lit and cup not in lit else 1.0
            self.cup(canvas, cup, pose, opacity)
            if standing and not self.toy.arch.solid:
                self.badge(canvas, cup, pose, opacity * standing)
        for piece, (x, y, angle) in enumerate(poses.pieces.tolist()):
            if not math.isnan(x):
                self.piece(canvas, piece, self.camera.on_stage(complex(x, y)), angle)
        self.dead_loads(canvas, poses)

    def dead_loads(self, canvas: Canvas, poses: Poses) -> None:
        for outline in load_outlines(self.geometry, poses):
            canvas.shape(self.camera.outline_on_stage(outline), STARTER, theme.INK)

    def base(self, canvas: Canvas, pose: Floats) -> None:
        on_stage = self.camera.outline_on_stage
        for starter in self.geometry.starters:
            canvas.shape(on_stage(placed(starter, pose)), STARTER, ROCKER_EDGE)
        canvas.shape(on_stage(placed(self.geometry.base_outline, pose)), ROCKER, ROCKER_EDGE)
        for recess in self._recesses:
            canvas.shape(on_stage(placed(recess, pose)), ROCKER_RECESS, line=1)

    def support(self, canvas: Canvas, side: int, pose: Floats, left_in: float = 1.0) -> None:
        """A support is twisted out of the picture, so it narrows towards the middle."""
        outline = self.geometry.supports[side]
        outline = outline - outline.real * (1 - 0.98 * left_in) + (side - 0.5) * 0.3
        hollow = outline.mean() + (outline - outline.mean()) * 0.72 - 0.04j * outline.imag.max()
        canvas.shape(self.camera.outline_on_stage(placed(outline, pose)), (30, 30, 46), STARTER)
        canvas.shape(self.camera.outline_on_stage(placed(hollow, pose)), (48, 49, 76), (70, 72, 104))

    def halo(self, canvas: Canvas, poses: Poses, cup: int, glow: float = 1.0) -> None:
        self._turn(canvas, ("halo", cup), self._halo, cup, self.cup_point(poses, cup, 0.5), poses.blocks[cup, 2], glow)

    def cup(self, canvas: Canvas, cup: int, pose: Floats, opacity: float = 1.0) -> None:
        position, angle = frame_of(pose)
        middle = position + cmath.rect(self.geometry.blocks[cup].height / 2, angle + math.pi / 2)
        self._turn(canvas, ("cup", cup), self._cup, cup, self.camera.on_stage(middle), pose[2], opacity)

    def badge(self, canvas: Canvas, cup: int, pose: Floats, opacity: float = 1.0) -> None:
        """The symbol of a cup's colour. It is under the floor, where no piece lies, and upright, as on the die."""
        position, angle = frame_of(pose)
        at = position - cmath.rect(1.3 * self._badge_cm, angle + math.pi / 2)
        self._turn(canvas, ("badge", cup), self._badge, cup, self.camera.on_stage(at), 0, opacity)

    def piece(
        self, canvas: Canvas, piece: int, at: complex, angle_deg: float, opacity: float = 1.0, size: float = 1.0
    ) -> None:
        self._turn(canvas, ("piece", self._kinds[piece]), self._piece, piece, at, angle_deg, opacity, size)

    def _standing(self, poses: Poses) -> float:
        """From 1 for an arch that stands to 0 for a wreck, in which a badge would look like one more loose part."""
        strayed = abs(poses.blocks[:, 0] + 1j * poses.blocks[:, 1] - placed(self._built, poses.base)).max()
        return float(np.interp(strayed / self.geometry.size_cm, (BADGES_FADE, BADGES_GONE), (1, 0)))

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
            self._sprites = _sprite_store(self.toy, self._first_zoom * canvas.scale)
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
        sketch = Sketch(_half_size(block), pixels, colour, middle)
        # The hollow is dark, so that a piece of the cup's own colour stands out in it.
        sketch.fill(block.hull, mix(colour, theme.DARK, 0.62))
        left, right = block.hull[[3, 2]]
        sketch.fill(polygon(left, right, right * 0.99 - 0.16j, left * 0.99 - 0.16j), colour, 0.25)
        sketch.fill(block.outline, mix(colour, theme.DARK, 0.35))
        return sketch.fill(inset(block.outline, 0.02 * self.geometry.enlargement), colour).surface()

    def _badge(self, cup: int, pixels: float) -> pygame.Surface:
        name = self._colours[cup]
        symbol = 0.85 * VEE - 0.1j if cup == self.toy.arch.keystone else SYMBOLS[name]
        sketch = Sketch(1 + 1j, pixels * self._badge_cm, theme.PAINTS[name]).fill(DISC, theme.PAINTS[name])
        return sketch.fill(0.68 * symbol, theme.DARK).surface()

    def _halo(self, cup: int, pixels: float) -> pygame.Surface:
        block = self.geometry.blocks[cup]
        colour, middle = mix(theme.PAINTS[self._colours[cup]], WHITE, 0.6), 0.5j * block.height
        spread = 0.13 * block.height
        sketch = Sketch(_half_size(block) + 3.5 * spread * (1 + 1j), pixels, colour, middle)
        return sketch.fill(inset(block.hull, -0.8 * spread), colour, 1, spread).surface()

    def _piece(self, piece: int, pixels: float) -> pygame.Surface:
        shape, kind = self.geometry.shapes[piece], self._pieces[piece]
        colour, edge = theme.NEON[kind.colour], min(0.06 * kind.size_cm, shape.thinnest_limb / 4)
        sketch = Sketch((shape.radius + 2.5 * edge) * (1 + 1j), pixels, theme.DARK)
        sketch.fill(inset(shape.outline, -edge), theme.DARK)
        sketch.fill(inset(shape.outline, 0.2 * edge), mix(colour, WHITE, 0.45))
        return sketch.fill(inset(shape.outline, edge), colour).surface()


@lru_cache(maxsize=MOST_SPRITE_STORES)
def _sprite_store(toy: Toy, pixels_a_cm: float) -> dict[Hashable, pygame.Surface]:
    """Painters of one toy at one size share their sprites, so that a rematch or an undo does not make them again."""
    return {}


def _half_size(block: Block) -> complex:
    """Of a box round it, about the middle of its axis."""
    corners = block.hull - 0.5j * block.height
    return complex(abs(corners.real).max(), abs(corners.imag).max())


def _recesses(geometry: Geometry) -> list[Points]:
    """The hollows of a moulded rocker: between its deck, its runner and ribs that fan out like a wheel's spokes."""
    if geometry.toy.base.fixed:
        return []
    outline = geometry.base_outline
    deck, rim = outline.imag.max(), 0.11 * outline.imag.max()
    underside = np.sort(outline[outline.imag < deck])
    across = np.linspace(underside[0].real, underside[-1].real, 20 * RECESSES)
    runner = across + 1j * np.interp(across, underside.real, underside.imag)
    runner += 1j * rim * np.hypot(1, np.gradient(runner.imag, across))
    runner = runner[runner.imag < deck - 1.2 * rim]
    if len(runner) < 4 * RECESSES:
        return []
    hub = 1j * max(3 * deck, across[-1])
    recesses = []
    for stretch in np.array_split(runner, RECESSES):
        foot = stretch[np.linspace(1, len(stretch) - 2, 6).round().astype(int)]
        ends = foot[[-1, 0]]
        recesses.append(np.append(foot, ends + (hub - ends) * (deck - rim - ends.imag) / (hub - ends).imag))
    return recesses
