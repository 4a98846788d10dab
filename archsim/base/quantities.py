"""Masses and lengths in the unit that suits them, from a toy's to a bridge's."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

MASS_UNITS = ((1.0, "g"), (1e3, "kg"), (1e6, "t"))  # in grams
LENGTH_UNITS = ((0.1, "mm"), (1.0, "cm"), (100.0, "m"))  # in cm
KN_PER_GRAM = 9.81e-6  # the weight of a gram

Units = tuple[tuple[float, str], ...]


def unit_for(value: float, units: Units) -> tuple[float, str]:
    """The largest unit of which this is at least one, or else the smallest."""
    return max((unit for unit in units if unit[0] <= abs(value)), default=units[0])


def mass_text(grams: float, digits: int = 3) -> str:
    return _text(grams, MASS_UNITS, digits)


def length_text(cm: float) -> str:
    return _text(cm, LENGTH_UNITS, 3)


def rounded_down(value: float, digits: int) -> str:
    """To so many significant digits, for a limit that must never be shown as more than it is."""
    return f"{_rounded(value, digits, ROUND_DOWN):,f}"


def rounded_up(value: float, digits: int) -> str:
    """To so many significant digits, for a need that must never be shown as less than it is."""
    return f"{_rounded(value, digits, ROUND_UP):,f}"


def number_text(value: float, digits: int) -> str:
    """To the nearest of so many significant digits, with no exponent and no idle zeros."""
    return f"{_rounded(value, digits, ROUND_HALF_UP).normalize():,f}"


def _rounded(value: float, digits: int, rounding: str) -> Decimal:
    exact = Decimal(f"{value:.12g}")
    return exact.quantize(Decimal(1).scaleb(exact.adjusted() - digits + 1), rounding) if value else Decimal(0)


def _text(value: float, units: Units, digits: int) -> str:
    rounded = float(f"{value:.{digits}g}")  # first, so that 999.9 g is 1 kg
    size, symbol = unit_for(rounded, units)
    return f"{round(rounded / size, 3):,.12g} {symbol}"
