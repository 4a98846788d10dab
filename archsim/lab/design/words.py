"""A design's results as sentences and tables for people."""

from collections.abc import Sequence

from archsim.base.errors import counted
from archsim.lab.design.advice import Conflict, Influence
from archsim.lab.design.candidates import Candidate
from archsim.lab.design.measures import MEASURES, Estimate
from archsim.lab.design.order import Order, Wish, value_in
from archsim.lab.design.trials import ACCURACY
from archsim.lab.reports.page import TextTable


def shown(measure: str, value: float | None) -> str:
    if value is None:
        return "most arches stand" if measure == "median_pieces" else "unknown"
    return f"{value:.1%}".replace(".0%", "%") if MEASURES[measure].most == 1 else f"{value:.3g}"


def wanted(wish: Wish) -> str:
    low, high = shown(wish.measure, wish.low), shown(wish.measure, wish.high)
    if wish.high == MEASURES[wish.measure].most:
        return f"{low} or more"
    return f"{low} to {high}" if wish.low else f"{high} or less"


def method(order: Order, best: Candidate, tried: int, stepped: int) -> str:
    text = f"{counted(tried, 'toy')} tried by statics from seed {order.seed}, and {stepped} stepped. "
    if best.stepped:
        text += (
            f"The figures are from {best.stepped_games} games between random bots, stepped at {ACCURACY} accuracy from "
            f"seed {best.stepped_seed}, which the search never saw. Brackets hold 95% intervals."
        )
    elif best.estimated:
        text += f"The figures are estimates from {best.estimated_games} games; stepping has not confirmed them."
    return f"{text} The factory's errors are {order.scatter.describe()}." if order.scatter else text


def why_not(order: Order, best: Candidate, conflicts: Sequence[Conflict], interrupted: bool) -> str:
    if interrupted:
        return "The search was interrupted before any toy was shown to meet the wishes."
    if best.built.fault:
        return f"No toy that was tried within those ranges can be played. {best.built.fault} Widen them, or free more."
    missed = [wish.measure for wish in order.wishes if not wish.holds(best.stepped[wish.measure].value)]
    reasons = [f"This toy misses {', '.join(missed)}." if missed else "This toy falls when it is set up."]
    reasons += map(_conflict, conflicts)
    if not conflicts:
        reasons.append("By the estimate some toys come within every range, but stepping bore none out.")
    return " ".join([*reasons, "Widen a wish or a key's range, or free another key."])


def _conflict(conflict: Conflict) -> str:
    named = [f"{wish.measure} of {wanted(wish)}" for wish in conflict.wishes]
    if len(named) > 1:
        return f"These conflict, as no toy that was tried met them together: {' and '.join(named)}."
    nearest = shown(conflict.wishes[0].measure, conflict.nearest)
    return f"No toy that was tried reached {named[0]}, even alone; the nearest was {nearest}."


def measures_table(order: Order, best: Candidate) -> TextTable:
    """The wishes first, and then the other measures."""
    found, wishes = best.stepped or best.estimated, {wish.measure: wish for wish in order.wishes}
    rows = []
    for name in dict.fromkeys([*wishes, *(name for name in MEASURES if name in found)]):
        wish, estimate = wishes.get(name), found.get(name, Estimate(None))
        verdict = _verdict(wish, estimate) if wish and best.stepped else ""
        rows.append(
            [
                name,
                wanted(wish) if wish else "",
                _with_interval(name, estimate) if name in found else "not played",
                verdict,
            ]
        )
    narrowly = any(row[-1] == "narrowly" for row in rows)
    notes = ["Narrowly: the figure is within the wish, but its interval is not."] if narrowly else []
    return TextTable("How it plays", ["Measure", "Wish", "Found", "Met"], rows, notes)


def _verdict(wish: Wish, estimate: Estimate) -> str:
    if not wish.holds(estimate.value):
        return "NO"
    return "yes" if wish.holds_firmly(estimate) else "narrowly"


def _with_interval(name: str, estimate: Estimate) -> str:
    if estimate.value is None:
        return shown(name, None)
    value, low, high = ("?" if number is None else shown(name, number) for number in estimate)
    return f"{value} ({low} to {high})"


def keys_table(order: Order, best: Candidate, influences: Sequence[Influence]) -> TextTable:
    effects = {influence.key: _effect(influence) for influence in influences}
    free = {key.key: key for key in order.free}
    rows = []
    for name in effects or free:
        before = value_in(order.toy, name)
        values = [f"{best.values[name]:g}", "" if before is None else f"{before:g}"]
        rows.append([name, *values, f"{free[name].low:g} to {free[name].high:g}", effects.get(name, "")])
    title = "The free keys, those that matter most first" if influences else "The free keys"
    return TextTable(title, ["Key", "Chosen", "Was", "Range", "Its greatest effect, by the estimate"], rows)


def _effect(influence: Influence) -> str:
    nudge = f"{influence.less:g} → {influence.more:g}"
    if influence.fault:
        return f"{nudge}: one end is no toy to play. {influence.fault}"
    if not (influence.measure and influence.change and influence.notches):
        return f"{nudge}: none"
    before, after = (shown(influence.measure, value) for value in influence.change)
    return f"{nudge}: {influence.measure} {before} → {after}"
