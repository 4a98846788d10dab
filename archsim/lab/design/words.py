"""A design's results as sentences for people."""

from collections.abc import Mapping, Sequence

from archsim.base.errors import counted
from archsim.lab.design.advice import Conflict
from archsim.lab.design.candidates import Candidate, SteppedGames, meets
from archsim.lab.design.measures import Estimates, measure_named
from archsim.lab.design.order import Order, Wish
from archsim.lab.design.readings import FELLING, is_reading
from archsim.lab.design.trials import ACCURACY

LOOSE = 0.5  # share of a key's range


def shown(measure: str, value: float | None) -> str:
    if value is None and is_reading(measure):
        return "it slides first" if measure == FELLING else "it falls"
    if value is None:
        return "most arches stand" if measure == "median_pieces" else "unknown"
    if is_reading(measure):
        return f"{value:.4g}"
    return f"{value:.1%}".replace(".0%", "%") if measure_named(measure).most == 1 else f"{value:.3g}"


def wanted(wish: Wish) -> str:
    low, high = shown(wish.measure, wish.low), shown(wish.measure, wish.high)
    if wish.high == measure_named(wish.measure).most:
        return f"{low} or more"
    return f"{low} to {high}" if wish.low else f"{high} or less"


def method(order: Order, best: Candidate, fresh: SteppedGames | None, tried: int, stepped: int) -> str:
    text = f"{counted(tried, 'toy')} tried by statics from seed {order.seed}"
    if not order.needs_games:
        return f"{text}. The figures are worked out, so no games were played."
    text += f", and {stepped} stepped. "
    if fresh:
        text += (
            f"The figures are from {fresh.games} fresh games between random bots, which took no part in choosing the "
            f"toy. They were stepped at {ACCURACY} accuracy from seed {fresh.seed}. Brackets hold 95% intervals."
        )
    elif best.estimated:
        text += f"The figures are estimates from {best.estimated_games} games; no fresh games have confirmed them."
    return f"{text} The factory's errors are {order.scatter.describe()}." if order.scatter else text


def why_not(
    order: Order, best: Candidate, fresh: SteppedGames | None, found: Estimates, conflicts: Sequence[Conflict]
) -> str:
    if best.built.fault:
        return f"No toy that was tried within those ranges can be played. {best.built.fault} Widen them, or free more."
    if fresh and fresh.failure:
        return f"The figures cannot be trusted, as they leave games out. {fresh.failure}"
    missed = [wish.measure for wish in order.wishes if not wish.holds(found[wish.measure].value)]
    reasons = [f"This toy misses {', '.join(missed)}." if missed else "This toy falls when it is set up."]
    if not order.needs_games:
        reasons.append("Check the measurements, and the keys that are not free.")
    elif best.stepped and meets(order, best, best.stepped):
        reasons.append("It met every wish in the games that chose it, so it is near. Another --seed may do.")
    else:
        otherwise = "By the estimate some toys come within every range, but stepping bore none out."
        reasons += list(map(_conflict, conflicts)) or [otherwise]
    return " ".join([*reasons, "Widen a wish or a key's range, or free another key."])


def unsettled(order: Order, spans: Mapping[str, tuple[float, float]]) -> str | None:
    """A fit says little of a key that could be anywhere in much of its range."""
    keys = [key for key in order.free if key.key in spans]
    loose = [key.key for key in keys if key.share_of(spans[key.key][1]) - key.share_of(spans[key.key][0]) > LOOSE]
    if not loose:
        return None
    remedy = "Measure something more, or free fewer keys."
    return f"The measurements do not settle {', '.join(loose)}: very different values may fit as well. {remedy}"


def _conflict(conflict: Conflict) -> str:
    named = [f"{wish.measure} of {wanted(wish)}" for wish in conflict.wishes]
    if len(named) > 1:
        return f"These conflict, as no toy that was tried met them together: {' and '.join(named)}."
    nearest = shown(conflict.wishes[0].measure, conflict.nearest)
    return f"No toy that was tried reached {named[0]}, even alone; the nearest was {nearest}."
