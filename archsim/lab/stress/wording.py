"""Values and joints in words that fit the arch: kN, m and the ground for a building; g, cm and the table for a toy."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from archsim.base.quantities import KN_PER_GRAM, MASS_UNITS, number_text, rounded_down, rounded_up, unit_for
from archsim.lab.stress.results import Limit, Unit
from archsim.statics.thrust import JointFailure
from archsim.toy.spec.model import Toy

BUILDING_UNITS = {"g": (KN_PER_GRAM, "kN"), "cm": (0.01, "m"), "cm/s": (0.01, "m/s")}  # a factor and a symbol
OF_ITS_WEIGHT = "% of its weight"  # the unit of force of an arch whose mass is not given
HEADLINE_DIGITS = 3
SMALLEST = 1e-4  # of a value in its fitting unit; less is rounding or the give of contacts
LONGEST_NAME = 36
BARE_RING = "The ring is bare, with no fill to weigh on it, spread a load or hold its sides."


def ground(toy: Toy) -> str:
    return "ground" if toy.arch.is_building else "table"


def fitted(value: float, symbol: str, toy: Toy) -> tuple[float, str]:
    """A value in g, cm or cm/s, in the unit that suits this arch. Any other is left as it is."""
    if symbol == "g" and not toy.arch.has_mass:
        return 100 * value / sum(toy.arch.masses_g), OF_ITS_WEIGHT
    if toy.arch.is_building and symbol in BUILDING_UNITS:
        factor, fitting = BUILDING_UNITS[symbol]
        return value * factor, fitting
    size, symbol = unit_for(value, MASS_UNITS) if symbol == "g" else (1.0, symbol)
    return value / size, symbol


def amount(value: float, symbol: str, toy: Toy, digits: int = HEADLINE_DIGITS) -> str:
    """To the nearest, so it is for inputs and for tables. A limit that stands alone takes `safe_amount`."""
    value, symbol = fitted(value, symbol, toy)
    return _joined(f"< {SMALLEST:g}" if 0 < value < SMALLEST else number_text(value, digits), symbol)


def safe_amount(value: float, unit: Unit, toy: Toy) -> str:
    """A limit, rounded so that the arch never seems stronger than it is."""
    value, symbol = fitted(value, unit.symbol, toy)
    rounded = rounded_up if unit.greater_is_weaker else rounded_down
    return _joined(rounded(value, min(unit.digits, HEADLINE_DIGITS)), symbol)


def safe_limit(limit: Limit | None, unit: Unit, toy: Toy) -> str:
    """As `safe_amount`, or words if the search found no limit."""
    if limit is None:
        return "–"
    if limit.value is None:
        return "none stands" if limit.cause else "never falls"
    return safe_amount(limit.value, unit, toy)


def place_text(x_cm: float, toy: Toy, digits: int = 4) -> str:
    """Across the span."""
    if abs(fitted(x_cm, "cm", toy)[0]) < SMALLEST:
        return "the middle"
    return f"{amount(abs(x_cm), 'cm', toy, digits)} {'left' if x_cm < 0 else 'right'} of the middle"


def _joined(number: str, symbol: str) -> str:
    return number + symbol if symbol in ("°", "", OF_ITS_WEIGHT) else f"{number} {symbol}"


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Sorted, and split wherever one is missing."""
    by_offset = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in by_offset]


def numbers_text(numbers: Iterable[int]) -> str:
    """All of them, in order. Three or more in a row are given by their ends."""
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs_of(numbers))


def failures_text(failures: Sequence[JointFailure]) -> str:
    """Such as "hinges at 0, 4, 7; slides at 2"."""
    by_mode = {mode: [each.joint for each in failures if each.mode == mode] for mode in ("hinge", "slide")}
    return "; ".join(f"{mode}s at {numbers_text(joints)}" for mode, joints in by_mode.items() if joints)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def shortened(name: str, longest: int = LONGEST_NAME) -> str:
    """For a figure, which has little room. Both ends are kept, since names often differ at only one."""
    kept = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:kept]}…{name[-kept:]}"
