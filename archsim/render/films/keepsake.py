"""The last seconds of a game as a GIF to pass on."""

from typing import NamedTuple

import pygame
from PIL import Image

from archsim.render.art.painter import Painter
from archsim.render.films.cast import Actor, draw_actor
from archsim.render.films.gif import gif_of
from archsim.render.films.slow_motion import BEGINS_S, SPENT_S, SlowMotion
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.table.moment import FallTrail
from archsim.toy.spec.model import Toy

SIZE, FRAME_MS = (640, 360), 40
FROM_S, TO_S = -1.2, 1.5  # about the moment at which the fall was certain
STAND = Box(24, 130, 1232, 510)
FACE, WORDS = Box(24, 20, 190, 170), Box(220, 18, 840, 118)


class Keepsake(NamedTuple):
    """All that the GIF shows. It pickles, so another process can draw it."""

    toy: Toy
    fall: FallTrail
    mover: int  # the seat whose glove may be seen
    loser: Actor
    caption: str
    title: str


def keepsake_gif(keepsake: Keepsake) -> bytes:
    canvas, painter = Canvas(pygame.Surface(SIZE, depth=32)), Painter(keepsake.toy, moving=False)
    slow = SlowMotion(painter.geometry, keepsake.fall)

    def picture(shot: float) -> Image.Image:
        painter.camera = slow.framing.camera(shot, STAND, upright=False)
        canvas.backdrop(STAND.bottom)
        slow.draw(canvas, painter, shot, theme.seat_colour(keepsake.mover))
        mood = "think" if shot < slow.shot_at(BEGINS_S) else "wince" if shot < slow.shot_at(SPENT_S) else "sad"
        draw_actor(canvas, FACE, keepsake.loser._replace(mood=mood, name=""), STAND.centre)
        caption, title = WORDS.cut_top(76)
        canvas.paragraph(keepsake.caption, caption, 52, bold=True, outlined=True)
        canvas.paragraph(keepsake.title, title, 28, theme.ACCENT, True, outlined=True)
        return canvas.image()

    shots = [slow.shot_at(FROM_S)]
    while shots[-1] < slow.shot_at(TO_S):
        shots.append(slow.after(shots[-1], FRAME_MS / 1000))
    return gif_of([picture(shot) for shot in shots], FRAME_MS)
