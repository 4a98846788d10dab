"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence

from archsim.base.errors import InputError

_PLAIN = re.compile(r"[+-]?(\d++([.,]\d*+)?|[.,]\d++)([eE][+-]?\d++)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[.,'’])\d{3}((?P=mark)\d{3})*+((?!(?P=mark))[.,]\d++)?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_POINT_BEFORE_THREE = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")


def read_number(text: str, decimal_commas: bool = False) -> str | None:
    """The number as Python spells it, with all its digits, or None if the text is not one.

    1,250 is refused as ambiguous, unless the caller knows that its file has `decimal_commas`.
    """
    text = _ordinary(text)
    if not decimal_commas and _AMBIGUOUS.fullmatch(text):
        raise InputError(f"{text} is ambiguous. Write {text.replace(',', '.')} or {text.replace(',', '')}.")
    if _PLAIN.fullmatch(text):
        return text.replace(",", ".")
    grouped = _GROUPED.fullmatch(text)
    return text.replace(grouped["mark"], "").replace(",", ".") if grouped else None


def is_number(text: str) -> bool:
    return read_number(text, decimal_commas=True) is not None


def shows_decimal_comma(text: str) -> bool:
    """Whether the text is a number whose comma can only be a decimal mark, as in 0,5."""
    return "," in text and bool(_PLAIN.fullmatch(_ordinary(text))) and not _AMBIGUOUS.fullmatch(_ordinary(text))


def check_points(column: Sequence[tuple[int, str]], presume_decimal: bool = True) -> None:
    """Refuse 1.500 where it may well mean 1500. The column holds each cell with its line.

    It may beside 0,5 or 1.000.000. Without `presume_decimal`, it also may unless a number such as 0.5 stands beside it.
    """
    doubtful = next(((line, cell) for line, cell in column if _POINT_BEFORE_THREE.fullmatch(_ordinary(cell))), None)
    if doubtful is None:
        return
    examples = {_decimal_mark(cell): cell for _, cell in column}
    if "," in examples or not (presume_decimal or "." in examples):
        line, cell = doubtful
        beside = f" beside {examples[',']}" if "," in examples else ""
        whole, decimal = cell.replace(".", ""), cell.replace(".", "," if beside else ".")
        raise InputError(f"line {line}: {cell} is ambiguous{beside}. Write {whole} or {decimal}0.")


def _decimal_mark(text: str) -> str | None:
    """The decimal mark of whoever wrote this number, if the number gives it away."""
    text = _ordinary(text)
    if _AMBIGUOUS.fullmatch(text) or _POINT_BEFORE_THREE.fullmatch(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        if grouped["mark"] in ".,":
            return "," if grouped["mark"] == "." else "."
    elif not _PLAIN.fullmatch(text):
        return None
    return "," if "," in text else "." if "." in text else None


def _ordinary(text: str) -> str:
    """Without wide digits, a typeset minus, or the apostrophe that marks a spreadsheet's cell as text."""
    if not text.isascii():
        # Raised digits stay raised, or 10² would become 102.
        text = "".join(c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    return text.replace("\u2212", "-").strip().removeprefix("'")
