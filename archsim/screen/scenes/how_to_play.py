"""The rules on cards, each with a picture of a position that was really played."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial

from archsim.game.danger import read_joints
from archsim.physics.world import World
from archsim.render.art.camera import Camera
from archsim.render.art.dice import draw_dice
from archsim.render.art.painter import Painter
from archsim.render.art.ring import draw_ring
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.screen.scenes.toy_picture import paint_toy
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.guide import CardPicture, InstructionPage
from archsim.screen.ui.stills import paint_wall
from archsim.table.moment import Meter
from archsim.table.toys import playable
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import Grip, Poses
from archsim.toy.spec.colours import ARCH_RIVAL

TOY, KEYSTONE = "neon", 6
CUBE, HOOK = 21, 43  # the first of each
# Each piece's compartment.
SCATTERED = {0: 3, CUBE: 9, 14: 5, 29: 8, 36: 6, 15: 2, 8: 10, 22: 4}
LOPSIDED = dict.fromkeys(range(CUBE, CUBE + 8), 8)
FALL_S = 0.01  # into the fall, when the picture is taken


def how_to_play(app: App) -> Scene:
    texts = {title: text for title, (text, _) in CARDS.items()}
    return InstructionPage(app, texts, {title: picture for title, (_, picture) in CARDS.items()})


def _loaded(cups: dict[int, int]) -> list[World]:
    """After each piece, up to any that fells it."""
    worlds = [World(playable(TOY))]
    for piece, cup in cups.items():
        if not worlds[-1].collapse:
            worlds.append(worlds[-1].copy())
            worlds[-1].place(piece, cup)
            worlds[-1].wait_for_rest()
    return worlds


@cache
def _in_play() -> Poses:
    return _loaded(SCATTERED)[-1].poses()


@cache
def _strained_then_falling() -> tuple[World, Poses]:
    *_, strained, fallen = _loaded(LOPSIDED)
    for _pause in fallen.falling(FALL_S):
        pass
    return strained, fallen.poses()


def _falls(canvas: Canvas) -> None:
    paint_toy(canvas, playable(TOY), _strained_then_falling()[1], canvas.box.at_most(0.9 * canvas.box.width).moved(-12))


def _rolled(dice: Dice, cups: Collection[int], canvas: Canvas) -> None:
    toy = playable(TOY)
    camera = paint_toy(canvas, toy, _in_play(), lit=cups)
    width = 0.5 * geometry_of(toy).size_cm * camera.zoom
    under_the_arch = Box.around(camera.foot - 1.12j * width, 1.8 * width, 0.9 * width)
    draw_dice(canvas, toy, under_the_arch, dice, dice.number is None, 0)


def _strain(canvas: Canvas) -> None:
    world = _strained_then_falling()[0]
    geometry, poses = world.geometry, world.poses()
    camera = paint_toy(canvas, world.toy, poses)
    draw_strain(canvas, camera, geometry, poses, read_joints(geometry, poses, world.owners), 0, words=False)


def _keystone(canvas: Canvas, world: World) -> Camera:
    """From close by."""
    block = world.geometry.blocks[KEYSTONE]
    zoom = min(0.58 * canvas.box.height, 0.32 * canvas.box.width) / block.height
    camera = Camera(canvas.box.centre + 1j * zoom * (block.position.imag + 0.7 * block.height), zoom)
    paint_wall(canvas)
    Painter(world.toy, camera, moving=False).draw(canvas, world.poses(), chosen=KEYSTONE)
    return camera


def _eased(canvas: Canvas) -> None:
    world = _loaded(dict.fromkeys((0, CUBE), KEYSTONE))[-1]
    camera, poses = _keystone(canvas, world), world.poses()
    x, y, angle = poses.pieces[CUBE].tolist()
    poses = replace(poses, grip=Grip(CUBE, (x, y, angle), (0, -world.toy.all_pieces[CUBE].mass_g), True, 1))
    Painter(world.toy, camera, moving=False).hand(canvas, poses, theme.seat_colour(0))
    draw_ring(canvas, camera, world.geometry, poses, Meter("safe", 1, 1, 60))


def _stack_and_hook(canvas: Canvas) -> None:
    world = _loaded(dict.fromkeys((0, CUBE, 22), KEYSTONE))[-1]
    world.place(HOOK, KEYSTONE, world.geometry.blocks[KEYSTONE].mouth_half_width)
    world.wait_for_rest()
    camera = _keystone(canvas, world)
    for piece, word, offset in ((CUBE, "stacked", -0.27), (HOOK, "hung", 0.16 - 0.1j)):
        at = camera.on_stage(complex(*world.poses().pieces[piece, :2]))
        _label(canvas, Box.around(at + offset * canvas.box.width, 72, 26), word)


def _keys(canvas: Canvas) -> None:
    paint_wall(canvas)
    for row, keys in zip(canvas.box.at_most(230, 88).grid(1, 2, 8), ("← ↑ ↓ →", "Q E Enter Esc"), strict=True):
        for cap, name in zip(row.grid(4, gap=6), keys.split(), strict=True):
            _label(canvas, cap, name)


def _label(canvas: Canvas, box: Box, word: str) -> None:
    canvas.card(box, theme.INK, 10, box.height / 10)
    canvas.text(word, box.centre - 1j, 15, theme.DARK, True)


CARDS: dict[str, tuple[str, CardPicture]] = {
    "Keep it standing": (
        "Only friction holds the cups. Whoever makes them fall loses.",
        _falls,
    ),
    "Roll and load": (
        "Put that many pieces in one cup of that colour. Blue is the keystone.",
        partial(_rolled, Dice(2, "orange"), (3, 9)),
    ),
    "Ease it on": ("Lower your piece until its ring fills and turns green. Then let go.", _eased),
    "Mind the strain": ("Cracks show where it may give way. Go light on the low side.", _strain),
    "ARCH RIVAL": (
        "The next player chooses your cup: any but the keystone.",
        partial(_rolled, Dice(3, ARCH_RIVAL), (9,)),
    ),
    "Stack, hang, miss": (
        "A piece that falls off is a miss. After three, the next player places for you.",
        _stack_and_hook,
    ),
    "Out of pieces?": (
        "Roll the colour die alone, and empty a cup of that colour.",
        partial(_rolled, Dice(None, "green"), (2, 10)),
    ),
    "Mouse, keys or pad": (
        "Click, or use the arrows and Enter. The wheel, Q and E, or a pad's triggers turn a piece.",
        _keys,
    ),
}
