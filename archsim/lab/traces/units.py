"""Units as people spell them. A spelling is matched whole, or not at all."""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from archsim.toy.geometry import GRAVITY

Quantity = Literal["time", "acceleration", "velocity", "displacement"]
KNOWN = {"acceleration": "g, %g, mg, m/s², cm/s², mm/s², in/s², ft/s² or gal", "time": "s, ms, µs, ns, min or hours"}
_LONGEST_SPELLING = 200


@dataclass(frozen=True)
class FileUnit:
    """A unit that a file may be written in, and its size in centimetres and seconds."""

    name: str
    size: float
    quantity: Quantity

    def equals(self, other: "FileUnit") -> bool:
        return self.quantity == other.quantity and math.isclose(self.size, other.size)


SECOND = FileUnit("s", 1, "time")
G, M_S2 = FileUnit("g", GRAVITY, "acceleration"), FileUnit("m/s²", 100, "acceleration")

_SECOND = r"(s|secs?|seconds?|seg|sek|sekunden?|secondes?|segundos?)"
_METRE = r"(meters?|metres?)"
_LENGTHS = (
    ("mm", 0.1, rf"mm|milli{_METRE}"),
    ("cm", 1.0, rf"cm|centi{_METRE}"),
    ("m", 100.0, rf"m|{_METRE}"),
    ("in", 2.54, r"in|inch|inches"),
    ("ft", 30.48, r"ft|foot|feet"),
)
_PER = r"( ?/ ?| ?per ?|p|[ .·⋅*-])"
_SQUARED = rf"({_SECOND} ?(\^|\*\*)?-?2|{_SECOND}{_PER}?{_SECOND}|{_SECOND} squared?|sq ?{_SECOND}|\(s(\^?2|\*s)\))"
_G = r"(g|g'?s|g[ -]?force)"
_SPELLINGS = [
    (SECOND, _SECOND),
    (FileUnit("ms", 1e-3, "time"), rf"m{_SECOND}|millis|milli[ -]?{_SECOND}"),
    (FileUnit("µs", 1e-6, "time"), rf"[uμ]{_SECOND}|micros|micro[ -]?{_SECOND}"),
    (FileUnit("ns", 1e-9, "time"), rf"n{_SECOND}|nanos|nano[ -]?{_SECOND}"),
    (FileUnit("min", 60, "time"), r"mins?|minutes?"),
    (FileUnit("h", 3600, "time"), r"hrs?|hours?"),
    (G, _G),
    (FileUnit("%g", GRAVITY / 100, "acceleration"), rf"(%|percent|per cent|pct)( of)?[ -]?{_G}"),
    (FileUnit("mg", GRAVITY / 1e3, "acceleration"), rf"(m|milli)[ -]?{_G}"),
    (FileUnit("µg", GRAVITY / 1e6, "acceleration"), rf"(u|μ|micro)[ -]?{_G}"),
    (FileUnit("gal", 1, "acceleration"), r"gals?"),
    (FileUnit("mgal", 1e-3, "acceleration"), r"(m|milli)[ -]?gals?"),
]
for _name, _cm, _length in _LENGTHS:
    _SPELLINGS += [
        (FileUnit(f"{_name}/s²", _cm, "acceleration"), rf"({_length}){_PER}?{_SQUARED}"),
        (FileUnit(f"{_name}/s", _cm, "velocity"), rf"({_length})(( ?/ ?| per | ){_SECOND}|[ .·]?s\^?-1)"),
        (FileUnit(_name, _cm, "displacement"), _length),
    ]
# A factor before the unit, as in 10^-2 g or 0.01 g, or a divisor after it. "g x 100" can mean either, so it is neither.
_POWER = re.compile(r"[x×*]? ?(10 ?(\^|\*\*|(?=-))|1e)(?P<power>[+-]?\d{1,2}) ?[x×*·]? ?(?P<unit>\D.*)")
_FRACTION = re.compile(r"[x×*]? ?(?P<factor>0?\.0{0,8}1) ?[x×*·]? ?(?P<unit>\D.*)")
_DIVIDED = re.compile(r"(?P<unit>.+?) ?/ ?(?P<divisor>10{1,9})")


def simplified(text: str) -> str:
    """In small letters, with plain digits, hyphens and spaces."""
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text).replace("^^", "^")
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    text = re.sub("[\u2010-\u2014\u2212]", "-", text)
    return " ".join(re.sub(r"[{}$]", "", text).replace("_", " ").split())


def parse_unit(text: str) -> FileUnit | None:
    text = simplified(text[:_LONGEST_SPELLING]).removesuffix(".")
    if power := _POWER.fullmatch(text):
        return _scaled(power["unit"], 10.0 ** int(power["power"]))
    if fraction := _FRACTION.fullmatch(text):
        return _scaled(fraction["unit"], float(fraction["factor"]))
    if divided := _DIVIDED.fullmatch(text):
        return _scaled(divided["unit"], 1 / int(divided["divisor"]))
    return _unscaled(text) or _unscaled(re.sub(r"^(× ?|(in )?(units? ?(of |[:=] ?))?)", "", text))


def _unscaled(text: str) -> FileUnit | None:
    return next((unit for unit, spelling in _SPELLINGS if re.fullmatch(spelling, text)), None)


def _scaled(text: str, factor: float) -> FileUnit | None:
    unit = _unscaled(text)
    return unit and FileUnit(f"{factor:g} {unit.name}", factor * unit.size, unit.quantity)
