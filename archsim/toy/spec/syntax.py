"""The text of a toy file as TOML: as it stands, or else repaired where only one meaning is possible."""

import difflib
import re
import tomllib
import unicodedata
import warnings
from typing import Any

from archsim.base.errors import InputError, brief
from archsim.toy.spec.model import KEYS, SECTIONS

MAX_NESTING = 8
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b")
_TYPESET = str.maketrans("“”„‘’\u00a0\u2212", '"""\'\' -')
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|#.*+""")
_DOT_AFTER_WORD = re.compile(r"[\w-][ \t]*+\.")
_FIELDS = {re.sub("_cm$", unit, key.partition(".")[2]) for key in KEYS for unit in ("_cm", "_m", "_mm")}


def parse_toml(text: str) -> dict[str, Any]:
    text = text.translate(_INVISIBLE)
    _check_nesting(text.translate(_TYPESET))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return _parse_repaired(text.split("\n"))


def key_spelling(word: object) -> str:
    return re.sub(r"[\s-]+", "_", str(word).strip().lower()).replace("color", "colour")


def _check_nesting(text: str) -> None:
    """Refuse deep nesting: tomllib recurses on brackets, and takes quadratic time on dotted keys."""
    code = _STRING_OR_COMMENT.sub("word", text)
    depth = 0
    for bracket in re.findall(r"[][{}]", code):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}.")
    if any(len(_DOT_AFTER_WORD.findall(part)) >= MAX_NESTING for part in re.split("[=,\n]", code)):
        raise InputError(f"a key is nested deeper than the limit of {MAX_NESTING}.")


def _parse_repaired(lines: list[str]) -> dict[str, Any]:
    repaired = [_repair(line) for line in lines]
    filled = [index for index, line in enumerate(repaired) if line]
    if any("=" in line for line in repaired) and _is_title(repaired[filled[0]]):
        title, repaired[filled[0]] = repaired[filled[0]], ""
        if {"version", *_FIELDS} & {key_spelling(word) for word in re.findall(r"\w+", title)}:
            warnings.warn(
                f"The toy's first line, {brief(title)}, was taken for a title and sets nothing.", stacklevel=1
            )
    try:
        return tomllib.loads("\n".join(repaired))
    except (ValueError, RecursionError) as error:
        where = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = lines[int(where[1]) - 1 if where else filled[-1]].strip()
        quotation = f" It reads {brief(line)}." if isinstance(error, tomllib.TOMLDecodeError) else ""
        raise InputError(
            f"not valid TOML: {error}.{quotation} Write key = value under a [section], and # before a remark."
        ) from None


def _repair(line: str) -> str:
    """Undo what word processors do, and quote a bare value."""
    line = unicodedata.normalize("NFC", line).translate(_TYPESET).strip()
    key, _, value = line.partition("#")[0].partition("=")
    value = value.strip().removesuffix(";").rstrip()
    is_bare = re.fullmatch(r"[\w.\- \t]++", key) and re.fullmatch(r"[\w.,+\- ]++", value)
    return f'{key}= "{value}"' if is_bare else line


def _is_title(line: str) -> bool:
    """Whether a first line can be skipped: nothing in it suggests a mistyped setting."""
    words = [key_spelling(word) for word in re.findall(r"\w+", line)]
    if re.search(r"[=[#]|:\s*+\d", line) or re.search(rf"\b({'|'.join(SECTIONS)})\.\w", line, re.IGNORECASE):
        return False
    if not words:
        return True
    if (words[0] == "version" and len(words) < 4) or (len(words) == 1 and words[0] in SECTIONS):
        return False
    has_value = re.search(r"[:\d]|\b(true|false)\b", line, re.IGNORECASE)
    for field in _FIELDS:
        # A key that is also an ordinary word may stand inside a title, as in "Low friction toy".
        stands_out = has_value or "_" in field or field == words[words[0] in SECTIONS]
        if stands_out and f"_{field}_" in f"_{'_'.join(words)}_":
            return False
    return not (has_value and _is_near_a_key(words[1] if words[0] in SECTIONS else words[0]))


def _is_near_a_key(word: str) -> bool:
    """Whether a word is a key that is misspelt, or cut short as in `radius 20`."""
    is_cut_short = any(field.startswith(f"{word}_") for field in _FIELDS)
    return is_cut_short or bool(difflib.get_close_matches(word, _FIELDS, cutoff=0.8))
