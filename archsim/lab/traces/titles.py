"""What the lines above the numbers state: the quantity, the units, the step and the number of samples."""

import re
from collections.abc import Iterator, Sequence

from archsim.base.errors import InputError, brief
from archsim.lab.traces.units import SECOND, FileUnit, parse_unit, simplified
from archsim.lab.traces.wording import first_quantity, may_be_name, measures_time, states_factor

Line = tuple[int, str]  # its number in the file, and its text
LONGEST_TITLE = 400

_PHRASE = r"[(\[]?(?P<phrase>.+?)[)\]]?(?=[,;]|\.( |$)| and | at | with | for | \w+ ?=|$)"
_DECLARED = re.compile(rf"(\b|amplitude)units?\b ?(of acc\w* ?)?(are in|are|is|of|in|[=:,;])? ?{_PHRASE}")
_UNITS = (
    _DECLARED,
    re.compile(rf"\bin (?={_PHRASE})"),
    re.compile(r"\bunits\b.*(,|;| and) ?(?P<phrase>\S+)$"),
)
_BRACKETED = re.compile(r"[(\[](?!0?\.)(?P<phrase>[^()\[\]]+)[)\]]")  # (0.1 g) is a peak
# The unit of a peak or a range need not be that of the samples.
_ASIDE = r"\b(peak|pg[avd]|max\w*|min\w*|range|full scale|sensitivity|resolution|wave|vs30|depth)\b"
_TIME_UNIT = re.compile(r"\b(time|t)( is)? ?(in |[(\[]|units? ?[=:] ?)(?P<phrase>\w+)")

# All that could belong to a number, so that it is read whole or refused.
_NUMBER = (
    r"(?P<number>(?>1 ?/ ?[a-z(]\S*|-?\.?\d(\d|\.?[ed][+-]?(?=\d)|[.,':](?=\d)| (?=\d{3}\b)"
    r"| ?([/⁄x×*^-]|\*\*) ?-?(?=\.?\d))*\.?))"
)
_PLAIN = re.compile(r"(?P<over>1 ?/ ?)?(?P<digits>-?(\d+(\.\d*|,\d+)?|\.\d+)([ed][+-]?\d{1,2})?)\.?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2},\d{3}|[1-9]\.000")
_IS = r" ?([(\[](?P<before>\w+)[)\]])? ?([=:,;]|is|of)? ?"
_COUNT_NAME = r"npts|ndata|number of (data )?(points|samples)"
_COUNT = re.compile(rf"\b({_COUNT_NAME}) ?[=:,;]? ?(?P<count>(?>\d{{1,3}}([,']\d{{3}}\b){{1,2}}|\d{{1,9}}))(?![.\d])")
_STEP_NAME = r"dt|δt|delta ?t|time ?(step|interval|increment)|sampl\w+ (interval|period)|equal spacing|spaced at"
_STEP = re.compile(rf"\b({_STEP_NAME}){_IS}{_NUMBER} ?[(\[]?(?P<after>[^\W\d]+\b(?! ?[=:]))?")
_RATE = re.compile(rf"\b(fs|rate|sampl\w+ ?(rate|freq\w*|at)){_IS}{_NUMBER} ?[(\[]?(?P<after>\w+)?")
_HERTZ = {"hz": 1, "sps": 1, "khz": 1000}


class Titles:
    """The lines above a table's headings and numbers."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = [(line, _spelling(text)) for line, text in lines]
        self._remarks = [(line, re.split(_ASIDE, text)[0].strip()) for line, text in self.lines]
        counts = (_COUNT.search(text) for _, text in self.lines)
        self.count = next((int(re.sub(r"\D", "", found["count"])) for found in counts if found), None)
        self.states_step = any(_step_statement(text) for _, text in self.lines)

    def step_s(self) -> float | None:
        steps = sorted((_step_s(*said, line), line) for line, text in self.lines if (said := _step_statement(text)))
        if steps and steps[-1][0] - steps[0][0] > 0.01 * abs(steps[-1][0]):
            raise InputError(f"lines {steps[0][1]} and {steps[-1][1]} state different times between samples.")
        return steps[0][0] if steps else None

    def time_unit(self) -> str:
        """Its spelling, which may be that of a unit that is not read."""
        words = (found["phrase"] for _, text in self.lines for found in _TIME_UNIT.finditer(text))
        return next(filter(measures_time, words), "")

    def acceleration_unit(self, in_heading: FileUnit | None = None) -> tuple[FileUnit | None, str]:
        """The unit, or else why a unit that is stated cannot be used."""
        for line, text in self.lines:
            rest = re.sub(rf"{_ASIDE}[^,;]*", "", _RATE.sub(";", _STEP.sub(";", text)))
            for phrase in (phrase for phrase, _ in _units(rest) if re.search(r"\d", phrase)):
                rest = rest.replace(phrase, "g")
            if states_factor(rest):
                return None, f"line {line} states a factor, {brief(text)}, which is not applied"
        if in_heading:
            return in_heading, ""
        found = [unit for _, text in self._remarks for _, unit in _units(text) if unit.quantity == "acceleration"]
        if other := next((unit for unit in found if not unit.equals(found[0])), None):
            return None, f"the header names both {found[0].name} and {other.name}"
        for line, text in self._remarks:
            if not found and (declared := _DECLARED.search(text)):
                return None, f"the unit on line {line}, {brief(declared['phrase'])}, is not known"
        return next(iter(found), None), ""

    def check_quantity(self, headed: bool) -> None:
        """Refuse a velocity or the like. The first quantity named counts, and a heading comes before the titles."""
        for line, text in self._remarks:
            named = None if headed else first_quantity(text)
            headed = headed or named == "acceleration"
            measured = {unit.quantity for _, unit in _units(text)}
            if named in (None, "acceleration") and "acceleration" not in measured:
                # A length that is not declared as the unit may be that of anything.
                kinds = {"velocity", "displacement"} if _DECLARED.search(text) else {"velocity"}
                named = min(measured & kinds, default=None)
            if named not in (None, "acceleration"):
                raise InputError(f"line {line} says that it holds {named}. A trace is acceleration against time.")


def states_count(text: str) -> bool:
    return bool(_COUNT.search(_spelling(text)))


def states_sampling(text: str) -> bool:
    return states_count(text) or _step_statement(_spelling(text)) is not None


def _spelling(text: str) -> str:
    """PEER's old header puts the names after the numbers."""
    return re.sub(r"^(\d+)[ ,]+([^ ,]+)[ ,]+npts[ ,]+dt", r"npts=\1, dt=\2;", simplified(text[:LONGEST_TITLE]))


def _units(text: str) -> Iterator[tuple[str, FileUnit]]:
    phrases = [found["phrase"] for pattern in _UNITS for found in pattern.finditer(text)]
    phrases += [found[1] for found in _BRACKETED.finditer(text) if not may_be_name(found[1], text[: found.start(1)])]
    return ((phrase, unit) for phrase in phrases if (unit := parse_unit(phrase)))


def _step_statement(text: str) -> tuple[str, float, bool] | None:
    """The number as written, the size of its unit in seconds or hertz, and whether it is a rate."""
    if step := _STEP.search(text):
        word = step["before"] or step["after"] or ""
        is_aside = f"({word}" in step[0] and not measures_time(word)
        unit = SECOND if is_aside or not word else parse_unit(word)
        return (step["number"], unit.size, False) if unit and unit.quantity == "time" else None
    rate = _RATE.search(text)
    hertz = _HERTZ.get(rate["before"] or rate["after"]) if rate else None
    return (rate["number"], hertz, True) if rate and hertz else None


def _step_s(text: str, size: float, is_rate: bool, line: int) -> float:
    plain = _PLAIN.fullmatch(text)
    number = float(plain["digits"].replace(",", ".").replace("d", "e")) if plain else 0
    inverted = is_rate or "/" in text
    ambiguous = not plain or (_THOUSANDS_OR_DECIMALS.fullmatch(plain["digits"]) and (inverted or "," in text))
    if ambiguous or (inverted and not number):
        what, like = ("rate", "1000 or 62.5") if is_rate else ("time between samples", "0.005 or 1/200")
        raise InputError(f"line {line}: the {what}, {brief(text)}, is ambiguous or no number. Write it like {like}.")
    number = size / number if "/" in text else size * number
    return 1 / number if is_rate else number
