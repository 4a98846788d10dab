"""The rules on cards, each with a picture of a position that was really played."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, partial

from archsim.game.danger import read_joints
from archsim.physics.world import World
from archsim.render.art.camera import Camera
from archsim.render.art.dice import draw_dice
from archsim.render.art.hand import draw_glove, draw_ring
from archsim.render.art.painter import Painter
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.state import Dice
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.guide import CardPicture, InstructionPage
from archsim.screen.ui.stills import paint_toy, paint_wall
from archsim.table.moment import Meter
from archsim.table.toys import playable
from archsim.toy.position.poses import Grip, Poses
from archsim.toy.spec.colours import ARCH_RIVAL

TOY, KEYSTONE = "plastic", 6
CUBE, HOOK = 21, 43  # the first of each
# Each piece's compartment.
SCATTERED = {0: 3, 7: 3, 14: 5, CUBE: 9, 29: 9, 36: 6, 15: 2, 8: 10, 30: 7, 22: 4}
LOPSIDED = dict.fromkeys(range(CUBE, CUBE + 8), 8)
FALL_S = 0.03  # into the fall, when the picture is taken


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


def _stands_or_falls(canvas: Canvas) -> None:
    left, right = canvas.box.grid(2)
    for half, poses, word, colour in (
        (left, _in_play(), "Play on", theme.GOOD),
        (right, _strained_then_falling()[1], "You lose", theme.BAD),
    ):
        paint_toy(canvas, playable(TOY), poses, half.at_most(0.92 * half.width))
        canvas.text(word, half.at(0.5, 0.16), 17, colour, True)


def _rolled(dice: Dice, cups: Collection[int], canvas: Canvas) -> None:
    left, right = canvas.box.cut_left(0.33 * canvas.box.width)
    paint_toy(canvas, playable(TOY), _in_play(), right, cups)
    draw_dice(canvas, playable(TOY), left.cut_bottom(0.5 * left.height)[0].moved(6), dice, dice.number is None, 0)


def _strain(canvas: Canvas) -> None:
    world = _strained_then_falling()[0]
    geometry, poses = world.geometry, world.poses()
    camera = paint_toy(canvas, world.toy, poses)
    draw_strain(canvas, camera, geometry, poses, read_joints(geometry, poses, world.owners), 0, words=False)


def _keystone(canvas: Canvas, world: World) -> Camera:
    """From close by."""
    block = world.geometry.blocks[KEYSTONE]
    zoom = 0.7 * canvas.box.height / block.height
    camera = Camera(canvas.box.centre + 1j * zoom * (block.position.imag + 0.62 * block.height), zoom)
    paint_wall(canvas)
    Painter(world.toy, camera, moving=False).draw(canvas, world.poses(), chosen=KEYSTONE)
    return camera


def _eased(canvas: Canvas) -> None:
    world = _loaded(dict.fromkeys((0, 36, CUBE), KEYSTONE))[-1]
    camera, poses = _keystone(canvas, world), world.poses()
    x, y, angle = poses.pieces[CUBE].tolist()
    poses = replace(poses, grip=Grip(CUBE, (x, y, angle), (0, -world.toy.all_pieces[CUBE].mass_g), True, 1))
    draw_glove(canvas, camera, world.geometry, poses, theme.seat_colour(0))
    draw_ring(canvas, camera, world.geometry, poses, Meter("safe", 1, 1, 60))


def _stack_and_hook(canvas: Canvas) -> None:
    world = _loaded(dict.fromkeys((0, CUBE, 36, 29), KEYSTONE))[-1]
    world.place(HOOK, KEYSTONE, world.geometry.blocks[KEYSTONE].mouth_half_width)
    world.wait_for_rest()
    camera = _keystone(canvas, world)
    for piece, word, side in ((CUBE, "stacked", -1), (HOOK, "hung", 1)):
        at = camera.on_stage(complex(*world.poses().pieces[piece, :2]))
        _label(canvas, Box.around(at + side * (42 + 1.4 * camera.zoom), 76, 26), word)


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
        "Only friction holds the arch, and its base rocks. Whoever makes it fall loses.",
        _stands_or_falls,
    ),
    "Roll and load": (
        "Put that many pieces in one cup of that colour. Blue is the keystone.",
        partial(_rolled, Dice(2, "orange"), (4, 8)),
    ),
    "Ease it on": ("Lower your piece until its ring fills and turns green. Then let go.", _eased),
    "Mind the strain": ("A strained joint is marked. Go light on the low side, and heavy on the high side.", _strain),
    "ARCH RIVAL": (
        "The next player chooses your cup: any but the keystone.",
        partial(_rolled, Dice(3, ARCH_RIVAL), (10,)),
    ),
    "Stack, hang, miss": (
        "A piece that falls off is a miss. After three, the next player places for you.",
        _stack_and_hook,
    ),
    "Out of pieces?": (
        "Roll the colour die alone, and empty a cup of that colour.",
        partial(_rolled, Dice(None, "red"), (3,)),
    ),
    "Mouse or keys": ("Point and click, or use the arrows and Enter. The wheel, Q and E turn a piece.", _keys),
}
