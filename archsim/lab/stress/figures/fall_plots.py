"""A fall in a report: a strip of stills, an animation, and the joints' movement against time."""

import base64
import io
import math
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from archsim.base.quantities import LENGTH_UNITS, MASS_UNITS, unit_for
from archsim.lab.reports.page import SERIES, Animation, ReportFigure, Section
from archsim.lab.stress.figures.sketch import STONE_EDGE, add_key, draw_marks, draw_toy, fill
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.footage import MOVED, Footage
from archsim.render.films.pacing import paced
from archsim.render.films.readouts import readouts
from archsim.toy.shape.plane import Floats, Points, moved, polygon

INK, TABLE = "#1c1c2b", "#d9cdbb"
ROOM = 0.11  # around the toy, as a share of its longer side
FRAME_MS, GIF_INCHES, GIF_DPI, GIF_COLOURS = 100, (6.0, 3.6), 80, 32
MOST_GIF_BYTES = 500_000  # a larger animation is left out

ViewCorners = tuple[complex, complex]  # its lower left and upper right corners


def fall_sections(fall: FilmedFall, animated: bool) -> list[Section]:
    """An animation takes longer to draw than all the rest."""
    view = _view(fall.footage.corners())
    sections: list[Section] = [_strip(fall, view), _joints_chart(fall)]
    if animated and len(gif := _gif(fall.footage, view)) <= MOST_GIF_BYTES:
        caption = f"The fall, animated. {fall.title}. Waits are sped up, and the fall is slowed."
        sections.insert(1, Animation(caption, base64.b64encode(gif).decode()))
    return sections


def _view(corners: Points) -> ViewCorners:
    low, high = complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())
    room = ROOM * max((high - low).real, (high - low).imag) * (1 + 0.8j)
    return low - room, high + room


def _strip(fall: FilmedFall, view: ViewCorners) -> ReportFigure:
    footage, span = fall.footage, view[1] - view[0]
    figure = Figure(figsize=(10, 1.05 + 2.4 * min(span.imag / span.real, 1.5)))
    figure.suptitle(fall.title, x=0.005, ha="left", fontweight="bold", fontsize=11)
    for index, instant in enumerate(footage.telling_instants):
        axes = figure.add_subplot(1, len(footage.telling_instants), index + 1)
        _draw_instant(axes, footage, instant, view, numbered=index < 2)
        (_, time), *changed = readouts(footage, instant)
        lines = [f"({ascii_lowercase[index]}) {time}", *(f"{name}: {value}" for name, value in changed)]
        axes.set_title("\n".join(lines), fontsize=9, fontweight="normal")
    add_key(figure)
    first = "(a) is the last instant at which a thrust line fits; after it, none does."
    if footage.marks(footage.telling_instants[0]).line is None:
        first = "No thrust line fits at any instant."
    return ReportFigure.of(figure, f"The stepped run that felled it: {fall.story} {first}", f"{fall.test} fall")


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


def _gif(footage: Footage, view: ViewCorners) -> bytes:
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
        words.set_text("     ".join(f"{name}: {value}" for name, value in readouts(footage, instant)))
        pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
        frame = Image.frombytes("RGBA", size, pixels).convert("RGB")
        frames.append(frame.quantize(GIF_COLOURS, Image.Quantize.FASTOCTREE))
    out = io.BytesIO()
    frames[0].save(out, "GIF", save_all=True, append_images=frames[1:], duration=(repeats * FRAME_MS).tolist(), loop=0)
    return out.getvalue()


def _joints_chart(fall: FilmedFall) -> ReportFigure:
    footage = fall.footage
    stills = _moving_stills(footage)
    times_s, opening_cm, slip_cm = footage.times_s[stills], *(cm[stills] for cm in footage.movements[:2])
    furthest_cm = np.maximum(opening_cm, slip_cm).max(axis=0)
    named = sorted(np.argsort(-furthest_cm, kind="stable")[: len(SERIES)].tolist())
    named = [joint for joint in named if furthest_cm[joint] >= 0.05 * furthest_cm.max()]
    unit_cm, unit = unit_for(float(furthest_cm.max()) / 3, LENGTH_UNITS)

    cause = _cause(footage, stills)
    figure = Figure(figsize=(10, 5.2 if cause else 4.0))
    plots = figure.subplots(3 if cause else 2, sharex=True, height_ratios=(3, 2, 2) if cause else (3, 2))
    for axes, name, cm in ((plots[0], "Opening", opening_cm), (plots[1], "Slip", slip_cm)):
        axes.plot(times_s, cm / unit_cm, color="#c9c9d4", linewidth=0.8)
        for joint, colour in zip(named, SERIES, strict=False):
            axes.plot(times_s, cm[:, joint] / unit_cm, color=colour, linewidth=1.8, label=f"joint {joint}")
        # Slip is not blown up to fill its plot when there is next to none.
        top = 1.08 * max(cm.max(), furthest_cm.max() / 4) / unit_cm
        axes.set(ylabel=f"{name} ({unit})", ylim=(-0.03 * top, top))
    if cause:
        plots[2].plot(*cause[1:], color=INK, linewidth=1.4)
        plots[2].axhline(0, color=STONE_EDGE, linewidth=0.6)
        plots[2].set_ylabel(cause[0])
    for letter, instant in zip(ascii_lowercase, footage.telling_instants, strict=False):
        if times_s[0] <= (time_s := footage.still(instant).time_s) <= times_s[-1]:
            for axes in plots:
                axes.axvline(time_s, color=STONE_EDGE, linewidth=0.8, linestyle=":")
            plots[0].text(time_s, 1.01, letter, transform=plots[0].get_xaxis_transform(), ha="center", va="bottom")
    for axes in plots:
        axes.grid(axis="y")
        axes.ticklabel_format(useOffset=False)
        axes.margins(x=0.01)
    plots[0].set_title(f"Joints against time. {fall.title}", pad=16)
    plots[-1].set_xlabel("Time (s)")
    figure.align_ylabels()
    figure.legend(*plots[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(SERIES))
    caption = (
        "A joint's opening is how much further its faces have parted at one corner than at the other. "
        "The joints that move least are grey. Letters mark the stills above."
    )
    return ReportFigure.of(figure, caption, f"{fall.test} joints")


def _moving_stills(footage: Footage) -> slice:
    """From a little before the joints stir, or from the start of any shaking, until the arch is well on its way."""
    last_line, _, well_on, _ = footage.telling_instants
    end = min(math.ceil(well_on), footage.down)
    moved_cm = np.maximum(footage.movements.opening_cm, footage.movements.slip_cm)[: end + 1].max(axis=1)
    stirs = int((moved_cm > MOVED * moved_cm.max()).argmax())
    # The last thrust line is taken in, unless a long creep follows it.
    start = int(last_line) if 0 < stirs - last_line < 3 * (end - stirs) else stirs
    return slice(0 if footage.shaken else max(start - max((end - start) // 2, 4), 0), end + 1)


def _cause(footage: Footage, shown: slice) -> tuple[str, Floats, Floats] | None:
    """What the test changes: its label, and the times and values of its curve. None if the arch is left alone."""
    stills, times_s = footage.film.stills[shown], footage.times_s[shown]
    if footage.tilted:
        return "Table's tilt (°)", times_s, np.array([abs(still.slope_deg) for still in stills])
    if footage.shaken:
        changed_s, pushes_g = footage.pushes
        before_end = changed_s < times_s[-1]
        edges_s = np.append(changed_s[before_end], times_s[-1])
        # Each value is held until the next.
        return "Table's\nacceleration (g)", edges_s.repeat(2)[1:-1], pushes_g[before_end].repeat(2)
    if footage.loaded:
        name, units, values = "Weight", MASS_UNITS, np.array([still.load[1] for still in stills])
    elif footage.spread:
        name, units, values = "Feet parted", LENGTH_UNITS, np.array([still.parted_cm for still in stills])
    else:
        return None
    size, symbol = unit_for(values.max(), units)
    return f"{name} ({symbol})", times_s, values / size
