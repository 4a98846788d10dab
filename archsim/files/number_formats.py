"""What a spreadsheet shows of a cell, given its number format. A format that is not understood gives None."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

_SECTION = re.compile(r'(?:^|;)((?:"[^"]*"|[\\_*].|[^;])*+)')
_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
    | (?P<unseen>[_*]. | \[(?:black|blue|cyan|green|magenta|red|white|yellow|color\ ?\d+)\])
    | (?P<value>general | @ | (?:\#\\?\ )?[?\#]+/(?:[?\#]+|[1-9]\d*) | [0\#?.][0\#?.,]*(?:e[+-][0\#]+)?)
    | (?P<percent>%) | (?P<sign>[-+()$:'\ ]|[^\x00-\x7f]) | (?P<unknown>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIXED = re.compile(r"(?P<whole>[0#?]*(?:,[0#?]+)*)(?:\.(?P<decimals>[0#?]*))?")
_SCIENTIFIC = re.compile(r"0(?:\.(?P<decimals>0+))?(?P<e>[eE])\+(?P<exponent>0+)")
_FRACTION = re.compile(r"(?P<mixed>#\\? )?[?#]+/(?P<under>.+)")
_LONGEST_FORMAT = 255  # as in Excel


class ShownNumber(str):
    """A number as its cell shows it. `bare` is that number in plain digits, with no unit or currency."""

    bare: str


def shown_number(number: Decimal, number_format: str) -> ShownNumber | None:
    sections = _SECTION.findall(number_format)[:3]
    index = 1 if number < 0 and sections[1:] else 2 if number == 0 and sections[2:] else 0
    parts = _parts(sections[index]) if _is_simple(number_format) else None
    if parts is None:
        return None
    before, pattern, after, percents = parts
    if number < 0 and index == 1 and not re.search("[-−(]", before + after):
        return None  # only a colour says that it is negative
    digits = _digits(abs(number).scaleb(2 * percents), pattern) if pattern else ""
    if digits is None:
        return None
    minus = "-" if number < 0 and re.search("[1-9]", digits) else ""
    shown = ShownNumber(f"{minus if index == 0 else ''}{before}{digits}{after}".strip())
    if percents or (number and not digits):  # 71% could stand for 71 or for 0.71
        shown.bare = str(shown)
    else:
        shown.bare = f"{number:f}" if "/" in pattern else f"{Decimal(minus + '0' + digits.replace(',', '')):f}"
    return shown


def shown_text(text: str, number_format: str) -> str | None:
    sections = _SECTION.findall(number_format)
    if len(sections) < 4 and "@" not in sections[-1]:
        return text
    if (parts := _parts(sections[-1])) is None:
        return None
    before, pattern, after, _ = parts
    return f"{before}{text if pattern else ''}{after}".strip()


def _is_simple(number_format: str) -> bool:
    """Without a condition such as [>100], which would choose the section."""
    return len(number_format) <= _LONGEST_FORMAT and not re.search(r"\[[<>=]", number_format)


def _parts(section: str) -> tuple[str, str, str, int] | None:
    """The words before the value, its pattern, the words after it, and how many signs make it a percentage."""
    before, pattern, after, percents = "", "", "", 0
    for token in _TOKEN.finditer(section):
        kind = token.lastgroup or "unknown"
        if kind == "unknown" or (kind == "value" and pattern):
            return None
        percents += kind == "percent"
        words = "" if kind == "unseen" else token[kind]
        if kind == "value":
            pattern = words
        elif pattern:
            after += words
        else:
            before += words
    return before, pattern, after, percents


def _digits(size: Decimal, pattern: str) -> str | None:
    if pattern.lower() in ("general", "@"):
        return f"{size:f}"
    with localcontext(rounding=ROUND_HALF_UP):
        if fixed := _FIXED.fullmatch(pattern):
            return _fixed(size, fixed["whole"], fixed["decimals"])
        if scientific := _SCIENTIFIC.fullmatch(pattern):
            mantissa, _, exponent = f"{size:.{len(scientific['decimals'] or '')}e}".partition("e")
            return f"{mantissa}{scientific['e']}{int(exponent) if size else 0:+0{len(scientific['exponent']) + 1}}"
    fraction = _FRACTION.fullmatch(pattern)
    return _fraction(Fraction(size), bool(fraction["mixed"]), fraction["under"]) if fraction else None


def _fixed(size: Decimal, whole_pattern: str, decimals_pattern: str | None) -> str:
    whole, _, decimals = f"{size:.{len(decimals_pattern or '')}f}".partition(".")
    whole = whole.lstrip("0").zfill(len(whole_pattern.replace(",", "").lstrip("#?")))
    if "," in whole_pattern:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    if decimals_pattern is None:
        return whole
    return f"{whole}.{decimals.rstrip('0').ljust(len(decimals_pattern.rstrip('#?')), '0')}"


def _fraction(size: Fraction, mixed: bool, under_pattern: str) -> str | None:
    """Only an exact one, since spreadsheets differ in how they round to a fraction."""
    is_given = under_pattern.isdigit()
    under = int(under_pattern) if is_given else size.limit_denominator(10 ** len(under_pattern) - 1).denominator
    over = round(size * under)
    if abs(size - Fraction(over, under)) > 1e-9:
        return None
    if not mixed:
        return f"{over}/{under}"
    whole, over = divmod(over, under)
    return f"{whole or ''} {over}/{under}".strip() if over else str(whole)
