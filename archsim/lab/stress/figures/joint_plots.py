"""How far the joints open and slip during a fall."""

import math
from string import ascii_lowercase

import numpy as np
from matplotlib.figure import Figure

from archsim.base.quantities import LENGTH_UNITS, unit_for
from archsim.lab.reports.page import INK, SERIES, ReportFigure
from archsim.lab.stress.figures.sketch import STONE_EDGE, label_beyond
from archsim.lab.stress.wording import fitted, ground
from archsim.render.films.filmed_fall import FilmedFall
from archsim.render.films.footage import MOVED, Footage
from archsim.toy.shape.plane import Floats


def joints_chart(fall: FilmedFall) -> ReportFigure:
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
            label_beyond(plots[0], letter, complex(time_s, plots[0].get_ylim()[1]), 1j)
    for axes in plots:
        axes.grid(axis="y")
        axes.ticklabel_format(useOffset=False)
        axes.margins(x=0.01)
    plots[0].set_title("Joints against time", pad=22)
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
    under = ground(footage.film.toy).capitalize()
    if footage.tilted:
        return f"{under}'s tilt (°)", times_s, np.array([abs(still.slope_deg) for still in stills])
    if footage.shaken:
        changed_s, pushes_g = footage.pushes
        before_end = changed_s < times_s[-1]
        edges_s = np.append(changed_s[before_end], times_s[-1])
        # Each value is held until the next.
        return f"{under}'s\nacceleration (g)", edges_s.repeat(2)[1:-1], pushes_g[before_end].repeat(2)
    if footage.loaded:
        name, own_symbol, values = "Weight", "g", np.array([still.load[1] for still in stills])
    elif footage.spread:
        name, own_symbol, values = "Feet parted", "cm", np.array([still.parted_cm for still in stills])
    else:
        return None
    greatest = float(values.max()) or 1.0
    shown_as, symbol = fitted(greatest, own_symbol, footage.film.toy)
    return f"{name} ({symbol})", times_s, values * shown_as / greatest
