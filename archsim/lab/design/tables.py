"""A design's results as tables for people."""

from collections.abc import Mapping, Sequence

from archsim.lab.design.advice import Influence
from archsim.lab.design.candidates import Candidate
from archsim.lab.design.measures import MEASURES, Estimate, Estimates
from archsim.lab.design.order import Order, Wish, value_in
from archsim.lab.design.readings import is_reading
from archsim.lab.design.room import KeyEdge
from archsim.lab.design.words import shown, wanted
from archsim.lab.reports.page import TextTable


def measures_table(order: Order, found: Estimates, judged: bool) -> TextTable:
    """The wishes first, and then the other measures."""
    wishes = {wish.measure: wish for wish in order.wishes}
    rows = []
    for name in dict.fromkeys([*wishes, *(name for name in MEASURES if name in found)]):
        wish, estimate = wishes.get(name), found.get(name, Estimate(None))
        verdict = _verdict(wish, estimate) if wish and (judged or wish in order.readings) else ""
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
    return TextTable(
        "How it plays" if order.needs_games else "What it measures", ["Measure", "Wish", "Found", "Met"], rows, notes
    )


def _verdict(wish: Wish, estimate: Estimate) -> str:
    if not wish.holds(estimate.value):
        return "NO"
    return "yes" if wish.holds_firmly(estimate) else "narrowly"


def _with_interval(name: str, estimate: Estimate) -> str:
    if estimate.value is None or is_reading(name):
        return shown(name, estimate.value)
    value, low, high = ("?" if number is None else shown(name, number) for number in estimate)
    return f"{value} ({low} to {high})"


def keys_table(
    order: Order, best: Candidate, influences: Sequence[Influence], spans: Mapping[str, tuple[float, float]]
) -> TextTable:
    """The last column has each key's effect on the game or, for a fit, its other values that may fit."""
    remarks = {influence.key: _effect(influence) for influence in influences}
    remarks |= {key: f"{low:g} to {high:g}" for key, (low, high) in spans.items()}
    free = {key.key: key for key in order.free}
    rows = []
    for name in remarks or free:
        before = value_in(order.toy, name)
        values = [f"{best.values[name]:g}", "" if before is None else f"{before:g}"]
        rows.append([name, *values, f"{free[name].low:g} to {free[name].high:g}", remarks.get(name, "")])
    title = "The free keys, those that matter most first" if influences else "The free keys"
    last = "Its greatest effect, by the estimate" if influences else "Could be" if spans else ""
    notes = ["Could be: the values that may fit too, if the other keys make up for them."] if spans else []
    return TextTable(title, ["Key", "Chosen", "Was", "Range", last], rows, notes)


def _effect(influence: Influence) -> str:
    nudge = f"{influence.less:g} → {influence.more:g}"
    if influence.fault:
        return f"{nudge}: one end is no toy to play. {influence.fault}"
    if not (influence.measure and influence.change and influence.notches):
        return f"{nudge}: none"
    before, after = (shown(influence.measure, value) for value in influence.change)
    return f"{nudge}: {influence.measure} {before} → {after}"


def rooms_table(order: Order, best: Candidate, rooms: Mapping[str, tuple[KeyEdge, KeyEdge]]) -> TextTable:
    rows = []
    for key, (low, high) in rooms.items():
        chosen = best.values[key]
        rows += [[key, f"{chosen:g}", *_edge("down", low, chosen)], ["", "", *_edge("up", high, chosen)]]
    notes = ["Each key is moved alone. With several off at once there may be less room."]
    if order.needs_games:
        notes.append("The limits are estimates, and a few stepped games at each did not rule them out.")
    return TextTable(
        "How far each key may be off", ["Key", "Chosen", "Every wish holds", "What fails next"], rows, notes
    )


def _edge(way: str, edge: KeyEdge, chosen: float) -> tuple[str, str]:
    share = f" ({(edge.value - chosen) / abs(chosen):+.1%})" if chosen else ""
    reach = f"no further {way}" if edge.value == chosen else f"{way} to {edge.value:g}{share}"
    return reach, edge.beyond or "not tried further"
