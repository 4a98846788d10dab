"""Pictures as a GIF."""

import io
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from archsim.render.paint import theme

END_PAUSE_MS = 2500
PALETTE_SAMPLES = 10
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])


def gif_of(pictures: Sequence[Image.Image], frame_ms: int) -> bytes:
    """It pauses on the last picture, and starts again."""
    return streamed_gif(pictures, pictures[:: -max(len(pictures) // PALETTE_SAMPLES, 1)], frame_ms)


def streamed_gif(pictures: Iterable[Image.Image], samples: Sequence[Image.Image], frame_ms: int) -> bytes:
    """For more pictures than should be held at once. The colours are chosen from the samples."""
    out, palette = io.BytesIO(), _palette(samples)
    first, *rest = (_dithered(picture).quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save(out, "GIF", save_all=True, append_images=rest, duration=[frame_ms] * len(rest) + [END_PAUSE_MS], loop=0)
    return out.getvalue()


def _dithered(picture: Image.Image) -> Image.Image:
    """A fixed pattern hides the bands of a gradient, and leaves what does not move the same in every frame."""
    return Image.fromarray((np.asarray(picture) + _pattern(*picture.size)).clip(0, 255).astype(np.uint8))


@lru_cache(maxsize=1)
def _pattern(width: int, height: int) -> NDArray[np.int16]:
    tiled = np.tile(_BAYER * 0.6 - 4.5, (height // 4 + 1, width // 4 + 1))
    return tiled[:height, :width, None].round().astype(np.int16)


def _palette(samples: Sequence[Image.Image]) -> Image.Image:
    """One palette for all frames, so that the still background costs nothing after the first."""
    pixels = np.vstack([np.asarray(sample)[::2, ::2] for sample in samples]).reshape(-1, 3)
    # Each colour counts once, or the wall would crowd out the small, bright pieces.
    _, distinct = np.unique((pixels >> 2) @ (1, 64, 4096), return_index=True)
    exact = [*theme.NEON.values(), theme.INK, theme.DARK, theme.ACCENT, theme.GOOD]
    common = pixels[:: max(len(pixels) // len(distinct), 1)]
    palette = Image.fromarray(np.vstack([pixels[distinct], common])[None]).quantize(255 - len(exact), kmeans=20)
    palette.putpalette([*(palette.getpalette() or []), *np.ravel(exact).tolist()])
    return palette
