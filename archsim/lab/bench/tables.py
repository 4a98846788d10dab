"""A benchmark's totals as tables for people."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from archsim.lab.bench.check import ACCURACY, StaticCheck
from archsim.lab.bench.factory import DesignCosts, ScatterCosts, ScatterEffect
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.bench.statistics import Mean, Median, Share
from archsim.lab.bench.top_heavy import REMEDY, TopHeavyDesign
from archsim.lab.bench.totals import DesignTotals, RunTotals, Totals
from archsim.lab.bench.withholding import listed
from archsim.lab.reports.page import TextTable
from archsim.toy.spec.scatter import QUANTITIES, Scatter

DESIGNS_A_TABLE = 4
WITHHELD = "withheld"
JOINT_LINES = ("First joint to fail", "Next likeliest joint")
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
VERDICTS = {True: "no clear difference", False: "DISAGREE", None: "too few games"}


def totals_tables(run: RunTotals, plan: BenchPlan) -> Iterator[TextTable]:
    """A column a design, in as many tables as that takes. The notes follow the last."""
    title = "When and why it falls, and who loses" + ("" if plan.solver else " (estimate)")
    columns = [_column(design, plan) for design in run.designs]
    # The last design sets the order of the lines, as the first has no paired difference.
    names = dict.fromkeys(name for column in reversed(columns) for name in column)
    for start in range(0, len(columns), DESIGNS_A_TABLE):
        stop = start + DESIGNS_A_TABLE
        headings = ["", *(design.label for design in run.designs[start:stop])]
        rows = [[name, *(column.get(name, "") for column in columns[start:stop])] for name in names]
        yield TextTable(title, headings, rows, _notes(run, plan) if stop >= len(columns) else ())


def _column(design: DesignTotals, plan: BenchPlan) -> dict[str, str]:
    if "games" in design.withheld:
        return {name: WITHHELD for name, _ in (*_cells(design), *_losses(design.totals, plan)) if name != "Errors"}
    return dict(_cells(design)) | dict(_losses(design.totals, plan))


def overview_table(run: RunTotals, plan: BenchPlan) -> TextTable:
    """A line a design, for when they do not fit side by side."""
    names = ("Collapsed", "Median pieces", "Mean pieces", "Paired difference from the first")
    rows = [[design.label, *(_column(design, plan).get(name, "") for name in names)] for design in run.designs]
    return TextTable("All designs" + ("" if plan.solver else " (estimate)"), ["Design", *names], rows)


def top_heavy_table(designs: Sequence[TopHeavyDesign]) -> TextTable:
    notes = [f"{design.variant.label} is top-heavy. {design.cause}" for design in designs]
    return TextTable("Not played", notes=[*notes, REMEDY])


def check_table(check: StaticCheck) -> TextTable:
    rows = []
    for design in check.designs:
        means = (f"{pieces / max(design.games, 1):.1f}" for pieces in (design.static_pieces, design.stepped_pieces))
        collapsed = f"{design.static_collapsed} / {design.stepped_collapsed}"
        causes = _widest_gap(design.static_causes, design.stepped_causes)
        joints = _widest_gap(design.static_joints, design.stepped_joints)
        verdict = VERDICTS[design.agrees] + (f": {listed(design.contradicted)} withheld" * bool(design.contradicted))
        rows.append([design.variant, str(design.games), collapsed, " / ".join(means), causes, joints, verdict])
    headings = ["Design", "Games", "Collapsed", "Mean pieces", "Cause", "Joint", "Verdict"]
    note = (
        f"Both engines played the same seeds, stepped at {ACCURACY} accuracy. The cause and the joint are those whose "
        "counts differ most. So few games can show only a large error."
    )
    return TextTable("Check of the estimate: static / stepped", headings, rows, [note])


def _widest_gap(static: Mapping[Any, int] | None, stepped: Mapping[Any, int] | None) -> str:
    ours, theirs = Counter(static), Counter(stepped)
    widest = max(ours | theirs, key=lambda key: abs(ours[key] - theirs[key]), default=None)
    return "–" if widest is None else f"{widest}: {ours[widest]} / {theirs[widest]}"


def factory_tables(scatter: Scatter, run: RunTotals, costs: ScatterCosts | None, estimate: bool) -> Iterator[TextTable]:
    mark = " (estimate)" if estimate else ""
    rows = [
        [each.label, _percent(each.totals.standing_share), f"{each.totals.setup_falls:,}", f"{each.totals.unbuilt:,}"]
        if "games" not in each.withheld
        else [each.label, *[WITHHELD] * 3]
        for each in run.designs
    ]
    yield TextTable(f"Toys from the factory{mark}", ["Design", "Stand", "Fall when empty", "Cannot be built"], rows)
    headings = ["Errors", "Toys that stand", "Pieces: 10%, 50%, 90%", "SD", "Pieces lost"]
    for design, found in zip(run.designs, costs.designs if costs else (), strict=False):
        if "games" in design.withheld:
            continue
        rows = [["None", *_effect(found.without)[:-1], ""]]
        if len(found.alone) > 1:
            rows.append(["All", *_effect(found.together)])
        rows += [[name, *_effect(effect)] for name, effect in named_effects(scatter, found).items()]
        which = f": {design.label}" if len(run.designs) > 1 else ""
        how = f"Each line is the same first {found.games:,} seeds. A toy that does not stand counts as 0 pieces."
        yield TextTable(f"What the errors cost{mark}{which}", headings, rows, [_verdict(found), how])


def named_effects(scatter: Scatter, costs: DesignCosts) -> dict[str, ScatterEffect]:
    """Of each error alone, the costliest first."""
    names = {tolerance.key: tolerance.describe().capitalize() for tolerance in scatter.tolerances}
    return {names[key]: effect for key, effect in costs.alone.items()}


def _effect(effect: ScatterEffect) -> list[str]:
    lengths = effect.lengths
    spread = [f"{lengths.p10}, {lengths.p50}, {lengths.p90}", f"{lengths.sd:.1f}"] if lengths else ["–", "–"]
    return [_percent(effect.standing_share), *spread, _mean(effect.pieces_lost, "z.1f")]


def _verdict(costs: DesignCosts) -> str:
    if costs.costliest is None:
        return "No error alone shortened these games."
    name = QUANTITIES[costs.costliest].name
    if costs.costliest_is_clear:
        return f"The error in {name} costs most."
    return f"The error in {name} cost most in these games, but that may be chance."


def _notes(run: RunTotals, plan: BenchPlan) -> list[str]:
    notes = ["Games without a collapse are censored: they count as standing for as long as they ran."]
    if plan.reseats:
        notes.append("The players are numbered as they were listed. They change seats, so each meets every neighbour.")
    if not plan.solver:
        notes.append(
            "The static engine leaves out the knock when an end of the base meets the table, "
            "so it misses falls that only the knock causes."
        )
    if row := run.first_error:
        where = " of this table" if run.pooled.unbuilt else ""
        failed = sum(design.totals.errors for design in run.designs if "games" not in design.withheld)
        errors, forfeits = f"{failed:,} of {run.pooled.games:,} games", sum(run.pooled.forfeits)
        if forfeits:
            notes.append(
                f"{errors} ended in an error. The {forfeits:,} in which a bot crashed, timed out or played illegally "
                f"are forfeits, and count as its losses. Errors count in no other figure{where}."
            )
        else:
            notes.append(f"{errors} ended in an error, and count in no figure{where}.")
        notes.append(f"The first error, in game {row.heading.game} (seed {row.heading.seed}): {row.result.reason}")
    return notes


def _cells(design: DesignTotals) -> Iterator[tuple[str, str]]:
    """Each line's name, and what this design has on it."""
    totals = design.totals
    yield "Collapsed", _percent(totals.collapse_share)
    yield "Median pieces", _median(totals.median_pieces) if totals.survival else "–"
    yield "Mean pieces", _mean(totals.mean_pieces, ".1f")
    if design.difference:
        yield "Paired difference from the first", _mean(design.difference.pieces, "+.1f")
    yield "Spills a game", _mean(totals.mean_spills, ".2f")
    yield "Reached removal", _percent(totals.removal_share)
    for cause, part in totals.causes.items():
        yield f"Cause: {cause}", WITHHELD if "causes" in design.withheld else _percent(part)
    if {"games", "joints"} & set(design.withheld):
        yield from dict.fromkeys(JOINT_LINES, WITHHELD).items()
    likeliest = sorted(totals.first_joints.items(), key=lambda item: -item[1].count)
    for rank, (joint, part) in zip(JOINT_LINES, likeliest, strict=False):
        yield rank, f"{joint}: {_percent(part)}"


def _losses(totals: Totals, plan: BenchPlan) -> Iterator[tuple[str, str]]:
    """The lines on who lost, and on games that went wrong."""
    for ordinal, lost in zip(ORDINALS, totals.losses_by_order, strict=False):
        yield f"Lost by the {ordinal} to play", _percent(lost)
    names = [f"{'player' if plan.reseats else 'seat'} {place}" for place in range(len(plan.players))]
    for name, lost in zip(names, totals.losses_by_seat, strict=True):
        yield f"Lost by {name}", _percent(lost)
    if len(totals.losses_by_bot) > 1:
        for bot, lost in totals.losses_by_bot.items():
            seats = plan.players.count(bot)
            yield f"Lost by {bot}" + (f", in each of its {seats} seats" if seats > 1 else ""), _percent(lost)
    for name, bot, count in zip(names, plan.players, totals.forfeits, strict=True):
        if count:
            yield f"Forfeited by {name}, {bot}", f"{count:,}"
    rare = {"Fell in set-up": totals.setup_falls, "Errors": totals.errors, "With an unsettled wait": totals.unsettled}
    for name, count in rare.items():
        if count:
            yield name, f"{count:,}"


def _percent(part: Share) -> str:
    if part.share is None or part.low is None or part.high is None:
        return "–"
    return f"{part.share:.1%} ({part.low * 100:.1f} to {part.high * 100:.1f})"


def _mean(mean: Mean, style: str) -> str:
    if mean.mean is None:
        return "–"
    return f"{mean.mean:{style}}" + ("" if mean.low is None else f" ({mean.low:{style}} to {mean.high:{style}})")


def _median(median: Median) -> str:
    low, high = ("?" if end is None else f"{end:g}" for end in (median.low, median.high))
    return "most stood" if median.pieces is None else f"{median.pieces:g} ({low} to {high})"
