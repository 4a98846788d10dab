"""The pictures of a benchmark report."""

import math
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from archsim.lab.bench.factory import DesignCosts, ScatterCosts
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.statistics import Mean, Share, share
from archsim.lab.bench.tables import ORDINALS, named_effects
from archsim.lab.bench.totals import DesignTotals, Totals
from archsim.lab.reports.page import SERIES, ReportFigure
from archsim.toy.shape.plane import Floats

LABEL_LETTERS, LEGEND_LETTERS = 56, 120  # on a line of a design's name, and across a figure
MOST_FACTORY_PICTURES = 8  # one a design; the tables have all


def pictures(
    plan: BenchPlan, designs: Sequence[DesignTotals], costs: ScatterCosts | None = None
) -> Iterator[ReportFigure]:
    """As many designs to a picture as there are colours."""
    mark = "" if plan.solver else " (estimate)"
    shown = [design for design in designs if "games" not in design.withheld]
    groups = [shown[start : start + len(SERIES)] for start in range(0, len(shown), len(SERIES))]
    longest = max(len(design.totals.survival) for design in designs)
    for group in groups:
        yield ReportFigure.of(
            _survival(plan, group, mark, longest), "Bands are 95% intervals. Falls during removal show at the end."
        )
    if len(shown) > 1 and shown[0] is designs[0]:
        yield ReportFigure.of(_differences(shown, mark), "Each design plays the same seeds. Bars are 95% intervals.")
    for group in groups:
        yield ReportFigure.of(
            _collapses(plan, group, mark),
            "Shares of all collapses or losses, with 95% intervals.",
            "collapses",
        )
    for design, found in zip(designs[:MOST_FACTORY_PICTURES], costs.designs if costs else (), strict=False):
        if "games" in design.withheld:
            continue
        caption = f"{design.label}: the same {found.games:,} seeds throughout. Bars on the right are 95% intervals."
        yield ReportFigure.of(_factory(plan, found, mark), caption, "factory")


def _factory(plan: BenchPlan, costs: DesignCosts, mark: str) -> Figure:
    figure = Figure(figsize=(10, 3.8))
    spread, lost = figure.subplots(1, 2, width_ratios=(3, 2))
    spread.set(title=f"Length of the game{mark}", xlabel="Pieces placed", ylabel="Games")
    both = {"As designed": costs.without.lengths, "From the factory": costs.together.lengths}
    games = {name: lengths.games_by_pieces if lengths else (0,) for name, lengths in both.items()}
    longest = max(map(len, games.values()))
    step = math.ceil(longest / math.sqrt(2 * costs.games))  # few games need wide bins
    edges = np.arange(0, longest + step, step) - 0.5
    for (name, by_pieces), colour in zip(games.items(), SERIES, strict=False):
        counts, _ = np.histogram(range(len(by_pieces)), edges, weights=by_pieces)
        spread.stairs(counts, edges, fill=True, color=colour, alpha=0.18)
        spread.stairs(counts, edges, color=colour, linewidth=2, label=name)
    spread.yaxis.set_major_locator(MaxNLocator(integer=True))
    spread.margins(y=0.2)
    spread.legend(loc="upper center", ncols=2)
    spread.grid(axis="y")

    effects = named_effects(plan.scatter, costs) | ({"All": costs.together} if len(costs.alone) > 1 else {})
    lost.set(title=f"What each error costs{mark}", xlabel="Mean pieces lost")
    _intervals(lost, list(effects), [effect.pieces_lost for effect in effects.values()])
    return figure


def _labels(designs: Sequence[DesignTotals]) -> list[str]:
    return [textwrap.fill(design.label, LABEL_LETTERS, max_lines=4, placeholder="…") for design in designs]


def _add_legend(figure: Figure, designs: Sequence[DesignTotals]) -> None:
    """Under the plots, in room that is added for it."""
    labels = [textwrap.indent(label, " ") for label in _labels(designs)]  # matplotlib hides one that starts with _
    widest = max(len(line) for label in labels for line in label.split("\n"))
    columns = min(max(LEGEND_LETTERS // (widest + 10), 1), 3)
    lines = math.ceil(len(labels) / columns) * max(label.count("\n") + 1 for label in labels)
    figure.set_figheight(figure.get_figheight() + 0.2 * lines)
    swatches = [Patch(color=colour) for colour in SERIES[: len(designs)]]
    figure.legend(swatches, labels, loc="outside lower center", ncols=columns)


def _collapses(plan: BenchPlan, designs: Sequence[DesignTotals], mark: str) -> Figure:
    figure = Figure(figsize=(10, 7.6))
    axes = figure.subplot_mosaic([["joints", "joints"], ["causes", "order"], ["losses", "losses"]])
    each = [design.totals for design in designs]
    joints = range(max(variant.toy.arch.blocks for variant in plan.variants) + 1)
    shares = [[totals.first_joints.get(joint, _never(totals)) for joint in joints] for totals in each]
    _bars(axes["joints"], f"First joint to fail, from the left foot to the right{mark}", list(map(str, joints)), shares)
    _bars(axes["causes"], f"Cause{mark}", list(each[0].causes), [list(totals.causes.values()) for totals in each])
    for panel in ("joints", "causes"):
        _mark_withheld(axes[panel], [design.label for design in designs if panel in design.withheld], len(designs))
    order = list(ORDINALS[: len(plan.players)])
    _bars(axes["order"], f"Losses by order of play{mark}", order, [totals.losses_by_order for totals in each])
    seats = [f"{seat}\n{player.rpartition(':')[2][:12]}" for seat, player in enumerate(plan.players)]
    whose = "player" if plan.reseats else "seat"
    _bars(axes["losses"], f"Losses by {whose}{mark}", seats, [totals.losses_by_seat for totals in each])
    if len(plan.variants) > 1:
        _add_legend(figure, designs)
    return figure


def _never(totals: Totals) -> Share:
    """The share of a joint that never failed first. It is unknown if the joints are withheld."""
    return share(0, sum(part.count for part in totals.first_joints.values()))


def _mark_withheld(axes: Axes, labels: Sequence[str], designs: int) -> None:
    if len(labels) == designs:
        axes.text(0.5, 0.5, "Withheld: stepped games disagree", ha="center", transform=axes.transAxes)
        axes.set_axis_off()
    elif labels:
        axes.set_xlabel(textwrap.shorten(f"Withheld for {', '.join(labels)}", LABEL_LETTERS, placeholder="…"))


def _survival(plan: BenchPlan, designs: Sequence[DesignTotals], mark: str, longest: int) -> Figure:
    figure = Figure(figsize=(10, 4.2))
    axes = figure.add_subplot(title=f"Survival{mark}", xlabel="Pieces placed", ylabel="Arches still standing")
    for design, colour in zip(designs, SERIES, strict=False):
        curve = design.totals.survival
        pieces, standing = [point.pieces for point in curve], [point.standing for point in curve]
        low, high = [point.low for point in curve], [point.high for point in curve]
        axes.step([0, *pieces], [1, *standing], where="post", color=colour, linewidth=2)
        axes.fill_between(pieces, low, high, step="post", color=colour, alpha=0.18, linewidth=0)
    axes.set(ylim=(0, 1.02), xlim=(0, max(longest, 1)))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    if len(plan.variants) > 1:
        _add_legend(figure, designs)
    return figure


def _differences(designs: Sequence[DesignTotals], mark: str) -> Figure:
    lines = max(label.count("\n") + 1 for label in _labels(designs))
    figure = Figure(figsize=(10, 1.2 + (0.12 + 0.18 * lines) * len(designs)))
    axes = figure.add_subplot(title=f"Paired difference{mark}", xlabel=f"Mean pieces, against {_labels(designs)[0]}")
    gains = [design.difference.pieces for design in designs if design.difference]
    _intervals(axes, _labels(designs[1:]), gains)
    return figure


def _intervals(axes: Axes, names: Sequence[str], gains: Sequence[Mean]) -> None:
    mean, spans = _with_spans([gain.mean for gain in gains], gains)
    mean[[gain.mean is None for gain in gains]] = np.nan  # no pair was played to its end
    axes.errorbar(mean, range(len(mean)), xerr=spans, fmt="o", color="#1c1c2b", capsize=4)
    axes.axvline(0, color="#77778a", linewidth=1)
    axes.set_yticks(range(len(mean)), names)
    axes.set_ylim(len(mean) - 0.4, -0.6)
    axes.grid(axis="x")


def _bars(axes: Axes, title: str, names: list[str], series: Sequence[Sequence[Share]]) -> None:
    width = 0.8 / len(series)
    for index, (shares, colour) in enumerate(zip(series, SERIES, strict=False)):
        heights, spans = _with_spans([part.share for part in shares], shares)
        at = np.arange(len(names)) - 0.4 + (index + 0.5) * width
        axes.bar(at, heights, width, yerr=spans, color=colour, error_kw={"elinewidth": 1, "ecolor": "#1c1c2b"})
    axes.set_title(title)
    axes.set_xticks(range(len(names)), names)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _with_spans(values: Sequence[float | None], intervals: Sequence[Share | Mean]) -> tuple[Floats, Floats]:
    """The values, and how far their intervals reach (below or above, value). What is unknown is drawn as 0."""
    middle = np.array(values, dtype=float)
    low = np.array([interval.low for interval in intervals], dtype=float)
    high = np.array([interval.high for interval in intervals], dtype=float)
    return np.nan_to_num(middle), np.nan_to_num(abs(np.array([middle - low, high - middle])))
