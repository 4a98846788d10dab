"""What words say of a quantity, a factor, a time or a direction, alike in a title and in a heading."""

import re

from archsim.lab.traces.units import parse_unit, simplified

_QUANTITIES = {
    "spectra": r"(acc\w* )?(response |fourier )?spectr(um|a)\b(?![ -](compatible|match))",
    "acceleration": r"(acc|accel|acc[eé]l[eé]r(?!om)\w*|acelera\w*|\w*beschleunigung)\b",
    "velocity": r"(vel|veloc\w*|vitesse|geschw\w*)\b(?! pulse)",
    "displacement": r"(disp|displacements?|d[eé]plac\w*|desplaz\w*)\b",
}
_QUANTITY = re.compile("|".join(rf"\b(?P<{name}>{words})" for name, words in _QUANTITIES.items()))

_NOT_ONE = r"(?!1(\.0*)?(?![\d.,:/e]))[-+]?\.?\d"
_POWER_OF_TEN = r"(10+\b|1[, ]000|0?[.,]0*1\b|1e[-+]?\d)"
_FACTORS = (
    r"\b(multipl(y|ied)|divided?|(re)?scaled(?! to\b))\b(?! by 1(\.0*)?(?![\d.,/e]))",
    rf"\b(scal(e|ing)|factor|multiplier|divisor|gain) ?(\([^()]*\))? ?([=:,;]|is|of|by)? ?{_NOT_ONE}",
    rf"(?<![\d*])(?<![\d*] )(\bx|\btimes|[×*]) ?{_POWER_OF_TEN}",
    rf"(\b(m?g|gal|values|acc\w*)|/s(ec)?\^?2|[)\]]),? ?(x|times|[×*/]) ?{_NOT_ONE}",
    r"\b10 ?(\^|\*\*) ?[-+]?\d|\b(ten|hundred|thousand|million)(th)?s of\b",
)
_FACTOR = re.compile("|".join(_FACTORS))
# Left over beside a unit, any of these would change its size.
_SIZING = re.compile(
    r"[%‰^*×]|(\b(x|in|by|times)|/) ?10+\b|\b1000+\b(?! ?hz)|\b10 ?-\d|\de-?\d|\b0?\.0*1\b"
    r"|\b(milli|micro|centi|deci|kilo|nano|percent|(ten|hundred|thousand)(th)?s?|counts?|lsb|mv|volts?)\b"
)
_TIME_WORD = re.compile(
    r"[cdkp]s(ecs?)?|\w+seconds?|[dh]|days?|weeks?|months?|years?|yrs?|m?jd|ticks|frames|samples|cycles"
    r"|(ten|hundred|thousand)ths"
)
_VERTICAL = re.compile(
    r"\b(verti[ck]al\w*|vert|u[ /-]?d\d?|up[ /-]?down|[bhes][hnlg]z)\b|上下"
    r"|\b(comp(onent)?|chan(nel)?|dir(ection)?|orientation)\b[\W\d]*(up|down|dwn|ver|[uvz]\d?|\w\wz$)\b"
)


def names_vertical(text: str) -> bool:
    """A word such as "up" or "z" counts only as the name of a channel, and not in a sentence."""
    return bool(_VERTICAL.search(simplified(text)))


def first_quantity(text: str) -> str | None:
    """In "velocity, integrated from acceleration", it is the first that the numbers hold."""
    found = _QUANTITY.search(text)
    return found.lastgroup if found else None


def states_factor(text: str) -> bool:
    """Such as "multiplied by 1000", which does not tell whether that has been done or is still to do."""
    return bool(_FACTOR.search(text))


def changes_size(beside_unit: str) -> bool:
    return states_factor(beside_unit) or bool(_SIZING.search(beside_unit))


def measures_time(word: str) -> bool:
    """Whether it is a unit of time, be it one that is read or not."""
    unit = parse_unit(word)
    return unit.quantity == "time" if unit else bool(_TIME_WORD.fullmatch(word))
