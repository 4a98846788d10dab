"""The rules on six cards, each with a picture of a position that was really played."""

import math
from collections.abc import Callable, Collection
from functools import cache, partial

from archsim.game.danger import read_joints
from archsim.physics.world import World
from archsim.render.art import gauges
from archsim.render.art.camera import Camera
from archsim.render.art.dice import draw_dice
from archsim.render.art.painter import Painter
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.guide import InstructionPage
from archsim.table.modes.guide_positions import CUBE, HOOK, strained
from archsim.toy.position.poses import Poses
from archsim.toy.shape.plane import polygon
from archsim.toy.spec.colours import ARCH_RIVAL

KEYSTONE = 6
# Each piece's compartment.
SCATTERED = {0: 3, 7: 3, 14: 5, 21: 9, 29: 9, 36: 6, 15: 2, 8: 10, 30: 7, 22: 4}
FALL_S = 0.03  # into the fall, when the picture is taken


def how_to_play(app: App) -> Scene:
    texts = {title: text for title, (text, _) in CARDS.items()}
    return InstructionPage(app, texts, {title: partial(_filling, picture) for title, (_, picture) in CARDS.items()})


def _filling(picture: Callable[[Canvas, Box], None], canvas: Canvas) -> None:
    picture(canvas, canvas.box)


def _loaded(cups: dict[int, int]) -> World:
    world = World("plastic")
    for piece, cup in cups.items():
        if not world.collapse:
            world.place(piece, cup)
            world.wait_for_rest()
    return world


@cache
def _in_play() -> World:
    return _loaded(SCATTERED)


@cache
def _falling() -> Poses:
    world = _loaded(dict.fromkeys(range(CUBE, CUBE + 8), 8))
    for _ in world.falling(FALL_S):
        pass
    return world.poses()


def _arch(
    canvas: Canvas, box: Box, across: float, poses: Poses, lit: Collection[int] = (), width: float = 220
) -> Painter:
    toy, foot = _in_play().toy, complex(box.x + across, box.y + box.height - 5)
    painter = Painter(toy, Camera.on_toy(toy, foot, complex(width, box.height + 2)), moving=False)
    painter.draw(canvas, poses, lit)
    return painter


def _stands_or_falls(canvas: Canvas, box: Box) -> None:
    for across, poses, word, colour in (
        (84, _in_play().poses(), "Play on", theme.GOOD),
        (246, _falling(), "You lose", theme.BAD),
    ):
        _arch(canvas, box, across, poses, width=146)
        canvas.text(word, complex(box.x + across, box.y + 18), 17, colour, True)


def _rolled(canvas: Canvas, box: Box, dice: Dice, cups: Collection[int], pointer: theme.Colour) -> None:
    world = _in_play()
    draw_dice(canvas, world.toy, Box(box.x + 4, box.y + 20, 150, 118), dice, dice.number is None, 0)
    painter = _arch(canvas, box, 257, world.poses(), cups, 180)
    for cup in cups:
        gauges.point_at(canvas, painter, world.poses(), cup, pointer)


def _tilt(canvas: Canvas, box: Box) -> None:
    world = strained().world
    geometry, poses = world.geometry, world.poses()
    reading = read_joints(geometry, poses, world.owners)
    gauge = Box(box.x + 190, box.y + 19, 166, 120)
    gauges.draw_tilt(canvas, gauge, poses.tilt_deg, math.degrees(geometry.stop_angle), reading.share, None)
    draw_strain(canvas, _arch(canvas, box, 104, poses, width=166).camera, geometry, poses, reading, 0, words=False)


def _stack_and_hook(canvas: Canvas, box: Box) -> None:
    world = _loaded(dict.fromkeys((0, CUBE, 36, 29), KEYSTONE))
    block = world.geometry.blocks[KEYSTONE]
    world.place(HOOK, KEYSTONE, block.mouth_half_width)
    world.wait_for_rest()
    poses, zoom = world.poses(), 17
    camera = Camera(box.centre + 1j * zoom * (block.position.imag + 0.53 * block.height), zoom)
    Painter(world.toy, camera, moving=False).draw(canvas, poses, [KEYSTONE], 0)
    for piece, word, side in ((CUBE, "stacked", -1), (HOOK, "hung", 1)):
        at = camera.on_stage(complex(*poses.pieces[piece, :2]))
        label = Box(at.real + side * 84 - 42, at.imag - 13, 84, 26)
        canvas.stroke(polygon(at + side * 16, label.centre), theme.INK, 2)
        canvas.panel(label, theme.INK, 13)
        canvas.text(word, label.centre, 16, theme.DARK, True)


CARDS: dict[str, tuple[str, Callable[[Canvas, Box], None]]] = {
    "Keep it standing": ("Only friction holds the arch, and its base rocks. Whoever fells it loses.", _stands_or_falls),
    "Roll and load": (
        "Put that many pieces in one compartment of that colour. Blue is the keystone.",
        lambda canvas, box: _rolled(canvas, box, Dice(2, "orange"), (4, 8), theme.ACCENT),
    ),
    "ARCH RIVAL": (
        "The next player chooses your compartment: any but the keystone.",
        lambda canvas, box: _rolled(canvas, box, Dice(3, ARCH_RIVAL), (10,), theme.RIVAL),
    ),
    "Mind the tilt": ("A strained joint glows. Go light on the low side, and heavy on the high side.", _tilt),
    "Stack, hang, miss": (
        "A piece that falls off is a miss. After three, the next player places for you.",
        _stack_and_hook,
    ),
    "Out of pieces?": (
        "Roll the colour die alone, and empty a compartment of that colour.",
        lambda canvas, box: _rolled(canvas, box, Dice(None, "red"), (3,), theme.ACCENT),
    ),
}
