"""What a collapse benchmark found, added up row by row."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from archsim.arguments import PathLike
from archsim.files.text import write_atomically
from archsim.game.record import Origin
from archsim.lab.bench.folder import FORMAT, VERSION, settings_of
from archsim.lab.bench.plan import Plan, Row
from archsim.lab.bench.statistics import Mean, median, share, survival
from archsim.lab.page import Table

CAUSES = ("slide", "hinge", "tip")


class Tally:
    def __init__(self, players: tuple[str, ...]) -> None:
        self._players = players
        self._counts: Counter[tuple[str, object]] = Counter()
        self._fell: Counter[int] = Counter()
        self._censored: Counter[int] = Counter()
        self._pieces = Mean()

    def add(self, row: Row) -> None:
        self._counts.update((key, row[key]) for key in ("status", "cause", "joint", "loser", "removal"))
        self._counts["unsettled", bool(row["unsettled"])] += 1
        (self._fell if row["collapsed"] else self._censored)[row["pieces_placed"]] += 1
        self._pieces.add(row["pieces_placed"])

    def summary(self) -> dict[str, Any]:
        counts, games, collapsed = self._counts, self._pieces.count, self._fell.total()
        losses = [counts["loser", seat] for seat in range(len(self._players))]
        by_bot: Counter[str] = Counter()
        for player, lost in zip(self._players, losses, strict=True):
            by_bot[player] += lost
        joints = sorted(joint for key, joint in counts if key == "joint" and isinstance(joint, int))
        curve = survival(self._fell, self._censored)
        return {
            "games": games,
            "collapsed": collapsed,
            "censored": games - collapsed,
            "errors": counts["status", "error"],
            "setup_falls": counts["status", "setup_fall"],
            "unsettled": counts["unsettled", True],
            "pieces_placed": self._pieces.total,
            "median_pieces": median(curve),
            "median_interval": [median(curve, "low"), median(curve, "high")],
            "mean_pieces": self._pieces.estimate(),
            "collapse_share": share(collapsed, games),
            "removal_share": share(counts["removal", True], games),
            "losses": losses,
            "losses_by_seat": [share(lost, sum(losses)) for lost in losses],
            "losses_by_bot": {bot: share(lost, sum(losses)) for bot, lost in by_bot.items()},
            "causes": {cause: share(counts["cause", cause], collapsed) for cause in CAUSES},
            "first_joints": {str(joint): share(counts["joint", joint], collapsed) for joint in joints},
            "survival": curve,
        }


class BenchReport:
    def __init__(self, plan: Plan, origin: Origin) -> None:
        self.plan, self._origin = plan, origin
        self.rows = 0
        self.played, self.wall_s = 0, 0.0  # by this call; rows found on disk do not count
        self._all = Tally(plan.players)
        self._each = [Tally(plan.players) for _ in plan.variants]
        self._gains = [(Mean(), Mean()) for _ in plan.variants]  # in pieces and in collapses
        self._baseline: Row = {}
        self._first_error: Row | None = None

    def add(self, row: Row) -> None:
        variant = self.rows % len(self._each)
        self.rows += 1
        self._all.add(row)
        self._each[variant].add(row)
        if row["status"] == "error":
            self._first_error = self._first_error or row
        if variant == 0:
            self._baseline = row
        elif "error" not in (row["status"], self._baseline["status"]):
            for mean, key in zip(self._gains[variant], ("pieces_placed", "collapsed"), strict=True):
                mean.add(row[key] - self._baseline[key])

    @property
    def title(self) -> str:
        return "Collapse benchmark" + ("" if self.plan.solver else ": an ESTIMATE by statics, with nothing stepped")

    @property
    def lead(self) -> str:
        plan, games = self.plan, self.rows // len(self._each)
        how = f"{plan.accuracy} accuracy" if plan.solver else "static estimate"
        text = f"{games:,} games{' a design' * (len(self._each) > 1)} from seed {plan.seed}, {how}: "
        text += f"{', '.join(plan.players)}. Brackets hold 95% intervals."
        if self.played:
            text += f" {self.played:,} played in {self.wall_s:.1f} s, {self.played / self.wall_s:.1f} a second."
        return text

    def summary(self) -> dict[str, Any]:
        """The top level pools all designs; `variants` has each, with its paired difference from the first."""
        variants = [
            {"variant": variant.label, **tally.summary(), "difference": None}
            for variant, tally in zip(self.plan.variants, self._each, strict=True)
        ]
        for entry, (pieces, collapses) in zip(variants[1:], self._gains[1:], strict=True):
            entry["difference"] = {
                "pairs": pieces.count,
                "pieces": pieces.estimate(),
                "collapse_share": collapses.estimate(),
            }
        return {
            "format": FORMAT,
            "version": VERSION,
            "engine": "dynamic" if self.plan.solver else "static",
            "estimate": not self.plan.solver,
            "accuracy": self.plan.accuracy,
            **self._all.summary(),
            "played": self.played,
            "wall_s": self.wall_s,
            "games_per_s": self.played / self.wall_s if self.played else 0.0,
            "variants": variants,
            "settings": settings_of(self.plan, self._origin),
        }

    def tables(self) -> Iterator[Table]:
        variants = self.summary()["variants"]
        columns = [dict(self._lines(variant)) for variant in variants]
        names = dict.fromkeys(name for column in reversed(columns) for name in column)
        rows = [[name, *(column.get(name, "") for column in columns)] for name in names]
        notes = ["Games without a collapse are censored: they count as standing for as long as they ran."]
        if error := self._first_error:
            notes.append(f"The first error, in game {error['game']} (seed {error['seed']}): {error['reason']}")
        title = "When and why it falls, and who loses" + ("" if self.plan.solver else " (estimate)")
        labels = [variant["variant"] for variant in variants]
        for start in range(0, len(labels), 4):
            part = [[row[0], *row[start + 1 : start + 5]] for row in rows]
            yield Table(title, ["", *labels[start : start + 4]], part, notes if start + 4 >= len(labels) else ())

    def write_summary(self, folder: PathLike) -> None:
        from archsim.lab.bench.plots import bench_page

        write_atomically(Path(folder) / "summary.json", json.dumps(self.summary(), indent=1, allow_nan=False))
        write_atomically(Path(folder) / "report.html", bench_page(self))

    def _lines(self, data: dict[str, Any]) -> Iterator[tuple[str, str]]:
        low, high = ("?" if end is None else f"{end:g}" for end in data["median_interval"])
        middle = data["median_pieces"]
        yield "Collapsed", _percent(data["collapse_share"])
        yield "Median pieces", "most stood" if middle is None else f"{middle:g} ({low} to {high})"
        yield "Mean pieces", _ranged(data["mean_pieces"], "mean", 1, ".1f")
        if data["difference"]:
            yield "Paired difference from the first", _ranged(data["difference"]["pieces"], "mean", 1, "+.1f")
        yield "Reached removal", _percent(data["removal_share"])
        yield from ((f"Cause: {cause}", _percent(found)) for cause, found in data["causes"].items())
        likeliest = sorted(data["first_joints"].items(), key=lambda item: -item[1]["count"])
        for rank, (joint, found) in zip(("First joint to fail", "Next likeliest joint"), likeliest, strict=False):
            yield rank, f"{joint}: {_percent(found)}"
        yield from ((f"Lost by seat {seat}", _percent(found)) for seat, found in enumerate(data["losses_by_seat"]))
        if len(data["losses_by_bot"]) > 1:
            yield from ((f"Lost by {bot}", _percent(found)) for bot, found in data["losses_by_bot"].items())
        for name, key in (
            ("Fell in set-up", "setup_falls"),
            ("Errors", "errors"),
            ("With an unsettled wait", "unsettled"),
        ):
            if data[key]:
                yield name, f"{data[key]:,}"


def _percent(found: dict[str, Any]) -> str:
    return _ranged(found, "share", 100, ".1f", "%")


def _ranged(found: dict[str, Any], key: str, scale: float, style: str, unit: str = "") -> str:
    value, low, high = (
        None if found[name] is None else format(found[name] * scale, style) for name in (key, "low", "high")
    )
    return "–" if value is None else value + unit + ("" if low is None else f" ({low} to {high})")
