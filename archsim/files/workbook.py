"""Excel workbooks (.xlsx), as the same rows of text that a CSV gives."""

import datetime
import io
import os
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from decimal import Decimal
from typing import Any

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, UnreadableFile, brief
from archsim.files.number_formats import shown_number, shown_text
from archsim.files.spreadsheet import Row, plain_spaces
from archsim.files.text import read_bytes

MAX_UNPACKED_BYTES = 32 * 1024 * 1024
MAX_CELLS = 1_000_000  # with the empty ones before and between


class DateText(str):
    """A cell that holds a date or a time, spelt as in ISO 8601 and not as the sheet shows it."""


class UnknownFormat(str):
    """The number format of a cell, in place of what the cell shows, which cannot be worked out."""


def is_workbook(path: PathLike) -> bool:
    """Whether the file is a zip archive, as every workbook is."""
    file = arguments.path(path, "The file")
    return os.path.isfile(file) and zipfile.is_zipfile(file)  # noqa: PTH113, since Path.is_file can raise


def read_sheets(path: PathLike, limit_bytes: int, as_shown: bool = False) -> dict[str, list[Row]]:
    """The rows of each visible sheet that holds anything, by its name. A formula gives its stored result.

    A cell gives its stored value, or with `as_shown` what its number format makes of that.
    """
    packed = read_bytes(path, limit_bytes)
    try:
        _check_unpacked_size(packed)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            return _sheets(packed, _shown if as_shown else _stored)
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError(
            f"{path} is not an .xlsx workbook, or is damaged. Unpack an archive, or save the sheet as .xlsx or CSV."
        ) from None


def _check_unpacked_size(packed: bytes) -> None:
    # zipfile never gives more than a member declares.
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UnreadableFile(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MiB. Save a CSV.")


def _sheets(packed: bytes, text_of: Callable[[Any], str]) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    results = _rows(packed, formulas=False)  # read only as far as there are formulas
    for sheet, line, cells in _rows(packed, formulas=True):
        if any(cell.data_type == "f" for cell in cells):
            stored = next(row[2] for row in results if row[:2] == (sheet, line))
            cells = [_result(sheet, cell, result) for cell, result in zip(cells, stored, strict=True)]
        texts = [text_of(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            sheets.setdefault(sheet, []).append((line, texts))
    return sheets


def _rows(packed: bytes, formulas: bool) -> Iterator[tuple[str, int, list[Any]]]:
    from openpyxl import load_workbook

    count = 0
    with closing(load_workbook(io.BytesIO(packed), read_only=True, data_only=not formulas, keep_links=False)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs declare too few rows, and the rest would be dropped
            for line, cells in enumerate(sheet.iter_rows(), 1):
                count += len(cells) or 1
                if count > MAX_CELLS:
                    raise UnreadableFile(f"it has more than the limit of {MAX_CELLS:,} cells. Save a CSV.")
                yield sheet.title, line, list(cells)


def _result(sheet: str, cell: Any, stored: Any) -> Any:
    if cell.data_type == "f" and stored.value is None and stored.data_type != "str":  # "str" is an empty text
        raise InputError(
            f"cell {cell.coordinate} of the sheet {brief(sheet)} is a formula with no stored result. "
            "Open the workbook in a spreadsheet program and save it."
        )
    return stored


def _shown(cell: Any) -> str:
    stored = _stored(cell)
    if not stored or isinstance(stored, DateText) or cell.data_type in ("b", "e"):  # a truth value, or an error
        return stored
    number_format = plain_spaces(cell.number_format or "General")
    shown = shown_number(Decimal(stored), number_format) if cell.data_type == "n" else shown_text(stored, number_format)
    return UnknownFormat(number_format) if shown is None else shown


def _stored(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{Decimal(value if isinstance(value, int) else f'{value:.15g}'):f}"  # the digits that Excel keeps
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateText(value)
    return "" if value is None else plain_spaces(str(value)).strip()
