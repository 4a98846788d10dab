"""A fall in a report: a strip of stills, and an animation."""

import base64
import io
import math
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from archsim.lab.reports.page import INK, Animation, ReportFigure, Section
from archsim.lab.stress.figures.sketch import add_key, draw_marks, draw_toy, fill
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.footage import Footage
from archsim.render.films.pacing import paced
from archsim.toy.shape.plane import Points, moved, polygon

TABLE = "#d9cdbb"
ROOM = 0.11  # around the toy, as a share of its longer side
FRAME_MS, GIF_INCHES, GIF_DPI, GIF_COLOURS = 100, (6.0, 3.6), 80, 32
NEARLY_WHITE = 250
MOST_GIF_BYTES = 500_000  # a larger animation is left out

ViewCorners = tuple[complex, complex]  # its lower left and upper right corners


def fall_sections(fall: FilmedFall, animated: bool) -> list[Section]:
    """An animation takes longer to draw than all the rest."""
    view = _view(fall.footage.corners())
    sections: list[Section] = [_strip(fall, view)]
    if animated and len(gif := _gif(fall, view)) <= MOST_GIF_BYTES:
        caption = "The same fall, animated. Waits are sped up, and the fall is slowed."
        sections.append(Animation(caption, base64.b64encode(gif).decode()))
    return sections


def _view(corners: Points) -> ViewCorners:
    low, high = complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())
    room = ROOM * max((high - low).real, (high - low).imag) * (1 + 0.8j)
    return low - room, high + room


def _strip(fall: FilmedFall, view: ViewCorners) -> ReportFigure:
    footage, span = fall.footage, view[1] - view[0]
    figure = Figure(figsize=(10, 1.3 + 2.4 * min(span.imag / span.real, 1.5)))
    figure.suptitle(fall.title, x=0.005, ha="left", fontweight="bold", fontsize=11)
    figure.set_layout_engine("constrained", h_pad=0.08)
    for index, instant in enumerate(footage.telling_instants):
        axes = figure.add_subplot(1, len(footage.telling_instants), index + 1)
        _draw_instant(axes, footage, instant, view, numbered=index < 2)
        (_, time), *changed = fall.readouts(instant)
        lines = [f"({ascii_lowercase[index]}) {time}", *(f"{name}: {value}" for name, value in changed)]
        axes.set_title("\n".join(lines), fontsize=9, fontweight="normal", pad=10)
    add_key(figure)
    first = "After (a), no thrust line fits."
    if footage.marks(footage.telling_instants[0]).line is None:
        first = "No thrust line fits at any instant."
    return ReportFigure.of(figure, f"{fall.story} {first}", f"{fall.test} fall")


def _draw_instant(axes: Axes, footage: Footage, instant: float, view: ViewCorners, numbered: bool) -> None:
    still, size_cm, (low, high) = footage.still(instant), footage.geometry.size_cm, view
    if not footage.spread:
        reach, depth = 2 * abs(high - low), 0.05j * size_cm
        table = polygon(-reach, -reach - depth, reach - depth, reach)
        fill(axes, [moved(table, 0, math.radians(still.slope_deg))], [TABLE])
    draw_toy(axes, footage.geometry, footage.poses(instant), parted_cm=still.parted_cm if footage.spread else None)
    draw_marks(axes, footage.marks(instant), numbered)
    if still.load[1]:
        _arrow(axes, footage.weight_hook(instant), -0.35j * size_cm)
    if abs(still.push_g) > 0.1 * footage.peak_g:
        _arrow(axes, complex(0, -0.12 * size_cm), 0.6 * size_cm * still.push_g / footage.peak_g)
    axes.set(xlim=(low.real, high.real), ylim=(low.imag, high.imag))


def _arrow(axes: Axes, start: complex, way: complex) -> None:
    tip, style = start + way, {"arrowstyle": "-|>", "color": INK, "linewidth": 1.5, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (tip.real, tip.imag), (start.real, start.imag), arrowprops=style, annotation_clip=False)


def _gif(fall: FilmedFall, view: ViewCorners) -> bytes:
    footage = fall.footage
    figure = Figure(figsize=GIF_INCHES, dpi=GIF_DPI)
    figure.set_layout_engine("none")
    canvas, axes = FigureCanvasAgg(figure), figure.add_axes((0, 0, 1, 0.92))
    words = figure.text(0.5, 0.96, "", ha="center", va="center")
    instants, repeats = np.unique(paced(footage, FRAME_MS / 1000), return_counts=True)
    frames = []
    for instant in instants.tolist():
        for artist in (*axes.collections, *axes.lines, *axes.texts):
            artist.remove()
        _draw_instant(axes, footage, instant, view, numbered=False)
        words.set_text("     ".join(f"{name}: {value}" for name, value in fall.readouts(instant)))
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        frame = Image.frombytes("RGBA", size, pixels).convert("RGB")
        frames.append(frame.quantize(GIF_COLOURS, Image.Quantize.FASTOCTREE))
        # The paper is blended with the palest edges, which would make a grey box on the page.
        frames[-1].putpalette([255 if level >= NEARLY_WHITE else level for level in frames[-1].getpalette() or ()])
    out = io.BytesIO()
    frames[0].save(out, "GIF", save_all=True, append_images=frames[1:], duration=(repeats * FRAME_MS).tolist(), loop=0)
    return out.getvalue()
