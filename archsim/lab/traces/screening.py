"""What can be refused from a file's bytes, before the slow work of parsing them."""

import re

from archsim.base.errors import InputError
from archsim.lab.traces.cells import MAX_SAMPLES, TOO_MANY
from archsim.lab.traces.columns import MAX_COLUMNS
from archsim.lab.traces.layout import MOST_TITLES

_NOT_READ = {
    "miniSEED": rb"[\d \0]{6}[DRQM][ \0].{0,56}\0|MS\x03",
    "SAC": rb".{304}([\6\7]\0\0\0|\0\0\0[\6\7])|([-\d.eE+\s]*?-12345\.0){5}",
    "ObsPy TIMESERIES": rb"TIMESERIES \S+, \d+ samples",
    "USGS SMC": rb"\d (UN)?CORRECTED ACCELEROGRAM *[\r\n]",
    "GeoNet": rb"(?i)(un)?corrected accelerogram [^\n]*GNS Science",
    "CSMIP volume 1 (V1)": rb"(?i)uncorrected accelerogram( data)? +(\S*\d|processed|.*accelerogram points at)",
    "Caltech volume 2": rb"(?i)corrected accelerogram.*(points of acc data|equally-spaced intervals of)",
}
_HEADER_BYTES = 8192
_TITLES_BYTES = 2**18
_WIDEST_TABLE = 4 * MAX_COLUMNS  # in numbers, of which a cell with a date or a decimal comma has several
# In a file's outline each digit is 0, each separator a space and each line's end a newline. The rest is left out.
_OUTLINED = b"0123456789 \t,;|\r\n"
_OUTLINE = bytes.maketrans(_OUTLINED, b"0000000000     \n\n"), bytes(set(range(256)) - set(_OUTLINED))


def check_format(raw: bytes) -> None:
    for name, start in _NOT_READ.items():
        if re.match(start, raw[:_HEADER_BYTES].removeprefix(b"\xef\xbb\xbf"), re.DOTALL):
            raise InputError(
                f"the {name} format is not read. Save its accelerations as a column of text, and give --dt and --unit."
            )


def check_size(raw: bytes) -> None:
    promised = re.search(rb"NPTS *= *(\d{1,12})", raw[:_HEADER_BYTES])
    outline = b"\n" + raw.translate(*_OUTLINE)
    if (promised and int(promised[1]) > MAX_SAMPLES) or max(_in_wide_rows(outline), _rows(raw, outline)) > MAX_SAMPLES:
        raise InputError(TOO_MANY)


def _in_wide_rows(outline: bytes) -> int:
    """The numbers in rows too wide for a table, which can only be one record."""
    rows = re.finditer(rb"\n[^\n]{%d,}" % (2 * _WIDEST_TABLE), outline)
    counts = (outline.count(b" 0", *row.span()) + outline.startswith(b"\n0", row.start()) for row in rows)
    return sum(count for count in counts if count > _WIDEST_TABLE)


def _rows(raw: bytes, outline: bytes) -> int:
    top = [line[:1000] for line in raw[:_TITLES_BYTES].splitlines() if re.search(rb"\d", line)][: MOST_TITLES + 1]
    # The last of these is a row of numbers, so any with letters that it lacks may be a title.
    titles = sum(not _letters(line) <= _letters(top[-1]) for line in top)
    return outline.translate(None, b" ").count(b"\n0") - titles


def _letters(line: bytes) -> set[bytes]:
    """All but the e of an exponent."""
    return set(re.findall(rb"[a-df-z]", line.lower()))
