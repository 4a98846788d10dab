"""A record, or the falls of a stress test, as a GIF or a PNG, drawn without a display."""

import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from archsim.base.arguments import PathLike
from archsim.files.kinds import PICTURE
from archsim.files.writing import export_file, write_output
from archsim.game.record import Record
from archsim.render.films.clip import SHOT_S, Clip
from archsim.render.films.clip_painter import ClipPainter
from archsim.render.films.fall_clip import FallClip
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.gif import PALETTE_SAMPLES, gif_of, streamed_gif
from archsim.render.films.slow_motion import BEGINS_S, SlowMotion
from archsim.render.paint.canvas import Canvas

GIF_SIZE, PNG_SIZE = (640, 360), (1600, 900)
GIF_FRAME_MS = 70
MOST_PLAY_FRAMES = 80  # the game before the fall is sped up to fit
FALL_GIF_SIZE, PANEL_SIZE = (800, 450), (960, 540)
MOST_FALL_FRAMES = 400  # many falls are sped up to fit


def export(record: Record, path: PathLike) -> None:
    """A GIF is the whole game, ending in slow motion. A PNG is the moment of the fall, or else the last position."""
    kind = export_file(path).suffix.lower()
    clip = Clip(record)
    clip.extend()
    canvas = Canvas(pygame.Surface(GIF_SIZE if kind == ".gif" else PNG_SIZE, depth=32))
    moments = ClipPainter(clip, moving=False)

    def picture(shot: float) -> Image.Image:
        moments.draw(canvas, canvas.box.cut_bottom(20)[1], shot, size=34)
        return canvas.image()

    if kind == ".gif":
        pictures = [picture(shot) for shot in _gif_shots(clip, moments.slow_motion)]
        write_output(path, gif_of(pictures, GIF_FRAME_MS), PICTURE)
        return
    out = io.BytesIO()
    picture(max(clip.fallen_at - 6, 0) if clip.fallen_at else len(clip.shots) - 1).save(out, "PNG")
    write_output(path, out.getvalue(), PICTURE)


def export_falls(falls: Sequence[FilmedFall], path: Path) -> None:
    """A GIF plays them in turn. A PNG has four instants of a lone fall, or a row of two for each of several."""
    clip, is_gif = FallClip(falls), path.suffix.lower() == ".gif"
    canvas = Canvas(pygame.Surface(FALL_GIF_SIZE if is_gif else PANEL_SIZE, depth=32))

    def picture(chapter: int, instant: float) -> Image.Image:
        clip.draw(canvas, canvas.box, chapter, instant)
        return canvas.image()

    if is_gif:
        stride = max(round(GIF_FRAME_MS / 1000 / SHOT_S), len(clip.shots) // MOST_FALL_FRAMES)
        samples = [picture(*shot) for shot in clip.shots[:: len(clip.shots) // PALETTE_SAMPLES]]
        pictures = (picture(*shot) for shot in clip.shots[::stride])
        write_output(path, streamed_gif(pictures, samples, GIF_FRAME_MS), PICTURE)
        return
    each = 4 if len(falls) == 1 else 2
    panels = [(chapter, at) for chapter, fall in enumerate(falls) for at in fall.footage.telling_instants[:each]]
    width, height = PANEL_SIZE
    sheet, out = Image.new("RGB", (2 * width, len(panels) // 2 * height)), io.BytesIO()
    for index, panel in enumerate(panels):
        row, column = divmod(index, 2)
        sheet.paste(picture(*panel), (column * width, row * height))
    sheet.save(out, "PNG")
    write_output(path, out.getvalue(), PICTURE)


def _gif_shots(clip: Clip, slow: SlowMotion | None) -> list[float]:
    last = len(clip.shots) - 1
    slow_from = slow.shot_at(BEGINS_S) if slow else last
    stride = max(GIF_FRAME_MS / 1000 / SHOT_S, slow_from / MOST_PLAY_FRAMES)
    shots: list[float] = [*np.arange(0, slow_from, stride).tolist(), slow_from]
    while slow and shots[-1] < last:
        shots.append(slow.after(shots[-1], GIF_FRAME_MS / 1000))
    return shots
