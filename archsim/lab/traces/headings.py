"""What a column's heading says of its quantity and its unit."""

import re
from dataclasses import dataclass
from typing import Literal

from archsim.lab.traces.units import FileUnit, G, parse_unit, simplified
from archsim.lab.traces.wording import (
    DIRECTION,
    changes_size,
    first_quantity,
    heads_vertical,
    may_be_name,
    measures_time,
)

Role = Literal["time", "acceleration", "counter", "other", "unknown"]
_LONGEST_HEADING = 200

_TIME = re.compile(r"\b(t|time\w*|\w*timestamp|datetime|elapsed|zeit\w*|temps|tiempo|tempo|tijd|seconds?)\b")
_ACCELERATION = re.compile(r"\b(a[xyzg]?|^at$|acc(?!ura)\w*|\w*beschl\w*|acel\w*|gf[xyz]|tgf|g[ -]?force)\b")
_COUNTER = re.compile(r"\b(samples?|index|idx|i|n|no|nr|num|number|row|step|points?|id|frame|counter|unnamed)\b")
_OTHER = re.compile(
    r"\b(v[xyz]?|vel|veloc\w*|vitesse|geschw\w*|speed|dis|disp|displ\w*|d[eé]plac\w*|desplaz\w*|pos|position|distance"
    r"|gyro\w*|w[xyz]|rotation\w*|angle|magnetic|magneto\w*|(?<!g[ -])force|pressure|temp|temperature|voltage|strain"
    r"|period|freq|frequency)\b"
)
_NEVER_ACCELERATION = re.compile(r"\b(angular|jerk|spectr\w*|psa|sa)\b")
_MAGNITUDE = re.compile(r"\b(abs|absolut\w*|magnitude|mag|total|resultant|norm|rms|betrag|gesamt\w*|tgf|^at$)\b|\|.+\|")
_HORIZONTAL = re.compile(
    r"\b(horizontal\w*|[xynel]|h[12]?|n[ /-]?s|e[ /-]?w|north|east|long\w*|[0-3]\d\d|[bhes][hnlg][ne12])\b"
)
_BRACKETS = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]")
_UNIT_LIKE = re.compile(r"[()\[\]/]|s(ec)?\^?-?2\b")


@dataclass(frozen=True)
class Heading:
    """A heading, understood as far as it can be."""

    text: str
    role: Role
    unit: FileUnit | None
    unit_unknown: bool  # it seems to state a unit, which is not a known one of its quantity
    names_magnitude: bool
    names_horizontal: bool
    names_vertical: bool

    @property
    def words(self) -> set[str]:
        """Those of ax and gFx include x."""
        words = words_of(self.text)
        return words | {word[-1] for word in words if re.fullmatch(r"(a|acc|accel|acceleration|gf)[xyz]", word)}


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", _spaced(text)))


def read_heading(text: str) -> Heading:
    spelling = _spaced(text)
    label = _BRACKETS.sub(" ", spelling).strip()
    unit, unit_unknown = _unit(spelling, label)
    if re.fullmatch(r"gf[xyz]", spelling):  # Physics Toolbox's g-force
        unit = G
    role = _role(label, unit)
    if unit and unit.quantity != role:
        unit, unit_unknown = None, True
    if role == "time" and not unit:
        unit_unknown = unit_unknown or any(map(measures_time, label.split()))
    magnitude, horizontal = bool(_MAGNITUDE.search(spelling)), bool(_HORIZONTAL.search(spelling))
    return Heading(text, role, unit, unit_unknown, magnitude, horizontal, heads_vertical(spelling))


def _spaced(text: str) -> str:
    return simplified(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:_LONGEST_HEADING]))


def _role(label: str, unit: FileUnit | None) -> Role:
    quantity = unit.quantity if unit else None
    if _NEVER_ACCELERATION.search(label):
        return "other"
    if first_quantity(label) not in (None, "acceleration") and quantity != "time":
        return "other"
    if quantity == "acceleration":
        return "other" if re.search(r"\bmagnet", label) else "acceleration"
    if _TIME.search(label) and (quantity == "time" or not (_ACCELERATION.search(label) or _OTHER.search(label))):
        return "time"
    if _OTHER.search(label) and not re.search(r"\bacc", label):
        return "other"
    if _ACCELERATION.search(label):
        return "acceleration"
    if quantity:
        return "time" if quantity == "time" else "other"
    return "counter" if names_counter(label) else "unknown"


def names_counter(text: str) -> bool:
    spelling = _spaced(text)
    return bool(_COUNTER.search(spelling)) and not re.fullmatch(DIRECTION, spelling)


def _unit(spelling: str, label: str) -> tuple[FileUnit | None, bool]:
    """The unit in brackets or else at the label's end, and whether there is one that cannot be understood."""
    parts = [part.strip() for group in _BRACKETS.findall(spelling) for part in re.split(r"[,;](?!\d)", group)]
    if not _TIME.search(label):  # NS is north to south, but for a time
        parts = [part for part in parts if not re.fullmatch(DIRECTION, part)]
        label = re.sub(rf"(^| ){DIRECTION}$", "", label)
    units = {part: unit for part in parts if (unit := parse_unit(part)) and not may_be_name(part, "in ")}
    if units:
        rest = " ".join([label, *(part for part in parts if part not in units)])
        sound = len(units) == 1 and not changes_size(rest)
        return (next(iter(units.values())), False) if sound else (None, True)
    if parts:
        return None, True
    label = re.sub(r" (elapsed|since \w+)$", "", label).rstrip(".:")
    for start in (0, *(gap.end() for gap in re.finditer(r"[ /,:.-]+", label))):
        if label[start:] != "in" and (unit := parse_unit(label[start:])):
            if unit.quantity == "velocity" and _TIME.search(label):  # time in s
                continue
            if may_be_name(label[start:], label[:start]):
                break
            # Out of brackets, 0.1 g is as likely to name a run by its peak.
            doubtful = changes_size(label[:start]) or re.search(r"(\.\d+|\b10+) ?[a-z]\S*$", label)
            return (None, True) if doubtful else (unit, False)
    return None, bool(_UNIT_LIKE.search(label) or changes_size(label))
