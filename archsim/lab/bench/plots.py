"""The pictures of a benchmark report."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from archsim.lab.bench.statistics import share
from archsim.lab.page import SERIES, STYLE, Picture, page

if TYPE_CHECKING:
    from archsim.lab.bench.totals import BenchReport

Summary = dict[str, Any]


def bench_page(report: "BenchReport") -> str:
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        pictures = list(_pictures(report))
    lead = report.lead
    if report.plan.solver:
        lead += " To watch a row of games.csv: archsim replay FOLDER --game N."
    return page(report.title, lead, [*report.tables(), *pictures])


def _pictures(report: "BenchReport") -> Iterator[Picture]:
    plan, everything = report.plan, report.summary()["variants"]
    variants, mark = everything[: len(SERIES)], "" if plan.solver else " (estimate)"
    some = f" The first {len(SERIES)} designs are drawn." * (len(everything) > len(SERIES))
    yield Picture.of(_survival(variants, mark), f"Bands are 95% intervals. Falls during removal show at the end.{some}")
    if len(everything) > 1:
        yield Picture.of(_differences(everything, mark), "Each design plays the same seeds. Bars are 95% intervals.")

    figure = Figure(figsize=(10, 6.4))
    axes = figure.subplot_mosaic([["joints", "joints"], ["causes", "losses"]])
    joints = [str(joint) for joint in range(max(v.toy.arch.blocks for v in plan.variants) + 1)]
    shares = [[v["first_joints"].get(joint, share(0, v["collapsed"])) for joint in joints] for v in variants]
    _bars(axes["joints"], f"First joint to fail, from the left foot to the right{mark}", joints, shares)
    _bars(axes["causes"], f"Cause{mark}", list(variants[0]["causes"]), [list(v["causes"].values()) for v in variants])
    seats = [f"{seat}\n{player.rpartition(':')[2][:9]}" for seat, player in enumerate(plan.players)]
    _bars(axes["losses"], f"Losses by seat{mark}", seats, [v["losses_by_seat"] for v in variants])
    if len(variants) > 1:
        swatches = [Patch(color=colour) for colour in SERIES[: len(variants)]]
        figure.legend(swatches, _labels(variants), loc="outside lower center", ncols=3)
    yield Picture.of(figure, f"Shares of all collapses, with 95% intervals.{some}")


def _labels(variants: Sequence[Summary]) -> list[str]:
    return [f" {variant['variant'][:60]}" for variant in variants]  # matplotlib hides a label that starts with _


def _survival(variants: Sequence[Summary], mark: str) -> Figure:
    figure = Figure(figsize=(10, 4.2))
    axes = figure.add_subplot(title=f"Survival{mark}", xlabel="Pieces placed", ylabel="Arches still standing")
    for variant, label, colour in zip(variants, _labels(variants), SERIES, strict=False):
        pieces, standing, low, high = (
            [p[key] for p in variant["survival"]] for key in ("pieces", "standing", "low", "high")
        )
        axes.step([0, *pieces], [1, *standing], where="post", color=colour, linewidth=2, label=label)
        axes.fill_between(pieces, low, high, step="post", color=colour, alpha=0.18, linewidth=0)
    axes.set(ylim=(0, 1.02), xlim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid()
    if len(variants) > 1:
        axes.legend()
    return figure


def _differences(variants: Sequence[Summary], mark: str) -> Figure:
    figure = Figure(figsize=(10, 1.2 + 0.35 * len(variants)))
    axes = figure.add_subplot(title=f"Paired difference{mark}", xlabel=f"Mean pieces, against{_labels(variants)[0]}")
    mean, spans = _spans([variant["difference"]["pieces"] for variant in variants[1:]], "mean")
    axes.errorbar(mean, range(len(mean)), xerr=spans, fmt="o", color="#1c1c2b", capsize=4)
    axes.axvline(0, color="#77778a", linewidth=1)
    axes.set_yticks(range(len(mean)), _labels(variants[1:]))
    axes.set_ylim(len(mean) - 0.4, -0.6)
    axes.grid(axis="x")
    return figure


def _bars(axes: Axes, title: str, names: list[str], series: list[list[Summary]]) -> None:
    width = 0.8 / len(series)
    for index, (shares, colour) in enumerate(zip(series, SERIES, strict=False)):
        heights, spans = _spans(shares, "share")
        at = np.arange(len(names)) - 0.4 + (index + 0.5) * width
        axes.bar(at, heights, width, yerr=spans, color=colour, error_kw={"elinewidth": 1, "ecolor": "#1c1c2b"})
    axes.set_title(title)
    axes.set_xticks(range(len(names)), names)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _spans(estimates: list[Summary], key: str) -> tuple[Any, Any]:
    middle, low, high = (np.array([found[name] for found in estimates], dtype=float) for name in (key, "low", "high"))
    return np.nan_to_num(middle), np.nan_to_num(abs(np.array([middle - low, high - middle])))
