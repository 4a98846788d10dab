"""A record, or the falls of a stress test, as a GIF or a PNG, drawn without a display."""

import io
from collections.abc import Iterable, Sequence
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
from archsim.render.paint import theme
from archsim.render.paint.canvas import HEIGHT, Canvas

GIF_SIZE, PNG_SIZE = (640, 360), (1600, 900)
GIF_FRAME_MS, END_PAUSE_MS = 70, 2500
MOST_PLAY_FRAMES = 80  # the game before the fall is sped up to fit
FALL_SPEED = 0.35
TABLE_Y = 676
FALL_GIF_SIZE, PANEL_SIZE = (800, 450), (960, 540)
PALETTE_SAMPLES = 12  # blocks let the wall show through, so their colours change as they move
MOST_FALL_FRAMES = 400  # many falls are sped up to fit


def export(record: Record, path: PathLike) -> None:
    """A GIF is the whole game, ending in slow motion. A PNG is the moment of the fall, or else the last position."""
    kind = export_file(path).suffix.lower()
    clip = Clip(record)
    clip.extend()
    canvas = Canvas(pygame.Surface(GIF_SIZE if kind == ".gif" else PNG_SIZE, depth=32))
    moments = ClipPainter(clip, TABLE_Y, 1200, size=32)

    def picture(index: int) -> Image.Image:
        canvas.backdrop(TABLE_Y)
        moments.draw(canvas, index)
        return canvas.image()

    if kind == ".gif":
        write_output(path, gif_of([picture(index) for index in _gif_frames(clip)], GIF_FRAME_MS), PICTURE)
        return
    out = io.BytesIO()
    picture(max(clip.fallen_at - 6, 0) if clip.fallen_at else len(clip.shots) - 1).save(out, "PNG")
    write_output(path, out.getvalue(), PICTURE)


def export_falls(falls: Sequence[FilmedFall], path: Path) -> None:
    """A GIF plays them in turn. A PNG has four instants of a lone fall, or a row of two for each of several."""
    clip, is_gif = FallClip(falls, HEIGHT), path.suffix.lower() == ".gif"
    canvas = Canvas(pygame.Surface(FALL_GIF_SIZE if is_gif else PANEL_SIZE, depth=32))

    def picture(chapter: int, instant: float) -> Image.Image:
        clip.draw(canvas, chapter, instant)
        return canvas.image()

    if is_gif:
        stride = max(round(GIF_FRAME_MS / 1000 / SHOT_S), len(clip.shots) // MOST_FALL_FRAMES)
        palette = _palette([picture(*shot) for shot in clip.shots[:: len(clip.shots) // PALETTE_SAMPLES]])
        write_output(path, _gif((picture(*shot) for shot in clip.shots[::stride]), palette, GIF_FRAME_MS), PICTURE)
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


def gif_of(pictures: list[Image.Image], frame_ms: int) -> bytes:
    """It pauses on the last picture, and starts again."""
    return _gif(pictures, _palette(pictures[:: max(len(pictures) // 6, 1)]), frame_ms)


def _gif(pictures: Iterable[Image.Image], palette: Image.Image, frame_ms: int) -> bytes:
    out = io.BytesIO()
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(out, "GIF", save_all=True, append_images=rest, duration=[frame_ms] * len(rest) + [END_PAUSE_MS], loop=0)
    return out.getvalue()


def _gif_frames(clip: Clip) -> list[int]:
    last, real_time = len(clip.shots) - 1, GIF_FRAME_MS / 1000 / SHOT_S
    slow_from = max(clip.fallen_at - 0.45 / SHOT_S, 0) if clip.fallen_at else last
    slow_to = min(slow_from + 1.15 / SHOT_S, last)
    stretches = [
        np.arange(0, slow_from, max(real_time, slow_from / MOST_PLAY_FRAMES)),
        np.arange(slow_from, slow_to, FALL_SPEED * real_time),
        np.arange(slow_to, last, 1.5 * real_time),
    ]
    return [*np.concatenate(stretches).astype(int).tolist(), last]


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One palette for all frames, so that the still background costs nothing after the first."""
    pixels = np.vstack([np.asarray(sample) for sample in samples]).reshape(-1, 3)
    # Each colour counts once, or the wall would crowd out the small, bright pieces.
    exact = [*theme.NEON.values(), *theme.PAINTS.values(), theme.INK, theme.DARK, theme.ACCENT, theme.GOOD]
    palette = Image.fromarray(np.vstack([np.unique(pixels, axis=0), pixels[::80]])[None]).quantize(255 - len(exact))
    palette.putpalette([*(palette.getpalette() or []), *np.ravel(exact).tolist()])
    return palette
