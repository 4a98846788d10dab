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
DIRECTION = r"([xyz]|n[ /-]?s|e[ /-]?w|u[ /-]?d|north|east|up|horizontal|vertical|\+)([ -]axis)?"
_BEFORE_UNIT = re.compile(rf"(\b(acc\w*|acel\w*|\w*beschl\w*|a ?[xyz])( {DIRECTION}| \d+)?\W*|\bin |\ba ?[/(\[] ?)$")
_NO_DIRECTION = re.compile(
    r"\b(ramp|shake|made|set|mock|scaled?|warm|start|spin|ring|run|build)[ -](up|down)\b|\bup to\b|\bvertical array"
)
_CHANNEL, _UP = r"(comp(onent)?|chan(nel)?|dir(ection)?|orientation)", r"(up|down|dwn|ver|[uvz])\d?"
_VERTICAL = (
    r"\b(verti[ck]al\w*|vert|vrt|u[ ./-]?d\d?|up[ /-]?down|[bcdehs][hnlgp]z)\b|上下"
    rf"|\b{_CHANNEL}\W*(\d\W+|\d+ ?: ?)?({_UP}\b|\w\wz$)|\b{_UP}[ -]comp(onent)?\b"
    r"|, ?(up|down|dwn)$|(?<!\by), ?[vz]$"
)


def names_vertical(sentence: str) -> bool:
    """A word such as "up" or "z" counts only where it stands as the name of a channel."""
    return _has(_VERTICAL, sentence)


def heads_vertical(heading: str) -> bool:
    """A lone letter does not count, since a phone's z may point anywhere."""
    return _has(rf"{_VERTICAL}|\b(acc(el)?)?(up|down|dwn|ver|vert\w*|ud)\d?\b|\bacc\w* ?v\b", heading)


def is_vertical_channel(name: str) -> bool:
    """Of a field that a format keeps for the channel."""
    return heads_vertical(name) or _has(r"^\W*[uvz]\d?\b|(\b[uvz]\d?|\b\w\wz|up|dwn)$", name)


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, _NO_DIRECTION.sub(" ", simplified(text))))


def may_be_name(spelling: str, before: str) -> bool:
    """Whether what spells a unit may as well name a sensor or a building, or be the ground's symbol: a_g, ug."""
    is_letters = bool(re.fullmatch(r"m? ?g'?s?", spelling))
    return spelling in ("ug", "u g") or (is_letters and not _BEFORE_UNIT.search(before))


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
