"""Decks, read from a workbook or from CSV as a spreadsheet saves it."""

import re
import unicodedata
from collections.abc import Iterator

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief, suggestion
from archsim.files.number_formats import ShownNumber
from archsim.files.numbers import check_points, read_number
from archsim.files.spreadsheet import Row, read_table
from archsim.files.text import WINDOWS_PAGES, WORLDWIDE, decode_with_encoding, read_bytes
from archsim.files.workbook import DateText, UnknownFormat, is_workbook, read_sheets
from archsim.party.arrogance.rules import Topics
from archsim.party.trivia.rules import CATEGORIES, KINDS, NUMBER, Card, Question

MAX_FILE_BYTES, MAX_TEXT = 2 * 1024 * 1024, 300
_TOPIC_COLUMNS = ("easy", "hard")
_QUESTION_COLUMNS = ("card", "category", "type", "question", "answer")
_YES_NO = dict.fromkeys(("yes", "y", "true"), "yes") | dict.fromkeys(("no", "n", "false"), "no")
_SPACE_IN_NUMBER = re.compile(r"(?<=\d) (?=\d{3}(?!\d))|(?<=^[-\u2212]) ")  # between thousands, or after the sign
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")


def encoding_remark(path: PathLike) -> str:
    """A file does not say which code page it is in, so a guess is never made silently."""
    if is_workbook(path):
        return ""
    text, encoding = decode_with_encoding(read_bytes(path, MAX_FILE_BYTES), path, WORLDWIDE)
    if encoding not in WINDOWS_PAGES or text.isascii():
        return ""
    words = dict.fromkeys(word[:20] for word in re.findall(r"[^\s,;]+", text) if not word.isascii())
    return (
        f"Your deck is not UTF-8, so it was taken to be {WINDOWS_PAGES[encoding]}: {', '.join(list(words)[:4])}. "
        "If any letter is wrong, save it as CSV UTF-8."
    )


def load_topics(path: PathLike) -> tuple[Topics, ...]:
    cards, seen = [], dict[str, int]()
    _, table = _table(path, _TOPIC_COLUMNS)
    for line, row in _rows(path, table, _TOPIC_COLUMNS):
        for topic in row.values():
            _check_new(path, line, topic, seen)
        cards.append(Topics(str(row["easy"]), str(row["hard"])))
    return tuple(cards)


def load_cards(path: PathLike) -> tuple[Card, ...]:
    """A row is a question. Rows with the same `card` make a card."""
    cards: dict[str, tuple[int, str, list[Question]]] = {}
    categories, seen = dict[str, str](), dict[str, int]()
    separator, table = _table(path, _QUESTION_COLUMNS)
    rows = list(_rows(path, table, _QUESTION_COLUMNS, merged=("card", "category")))
    estimates_typed = [
        (line, _SPACE_IN_NUMBER.sub("", row["answer"]))
        for line, row in rows
        if _key(row["type"]) == "estimate" and not isinstance(row["answer"], ShownNumber)
    ]
    try:
        # Where a point marks thousands, spreadsheets do not separate cells with commas.
        check_points(estimates_typed, presume_decimal=separator == ",")
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
    for line, row in rows:
        category = categories.setdefault(_key(row["category"].replace("&", "and")), str(row["category"]))
        if len(categories) > CATEGORIES:
            known = suggestion(category, list(categories.values())[:CATEGORIES])
            raise InputError(f"{path}, line {line}: {brief(category)} would be a sixth category. {known}")
        _, own_category, questions = cards.setdefault(row["card"].casefold(), (line, category, []))
        try:
            questions.append(_question(row))
            if category != own_category:
                raise InputError(f"card {brief(row['card'])} is already in the category {brief(own_category)}.")
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
        _check_new(path, line, row["question"], seen)
    for name, (line, _, questions) in cards.items():
        estimates = sum(question.kind == "estimate" for question in questions)
        if len(questions) not in (2, 3) or estimates > 1:
            raise InputError(
                f"{path}, line {line}: card {brief(name)} has {len(questions)} questions, {estimates} of them "
                "estimates. A card has two or three, with at most one estimate."
            )
    if len(categories) < CATEGORIES:
        raise InputError(f"{path} has {len(categories)} categories, and the game needs {CATEGORIES}.")
    return tuple(Card(category, tuple(questions)) for _, category, questions in cards.values())


def _question(row: dict[str, str]) -> Question:
    kind, answer = next((kind for kind in KINDS if _key(kind) == _key(row["type"])), None), row["answer"]
    if kind is None:
        raise InputError(f"{brief(row['type'])} is not a type of question. {suggestion(row['type'], KINDS)}")
    if kind == "yes/no":
        if _key(answer) not in _YES_NO:
            raise InputError(f"the answer must be yes or no, not {brief(answer)}.")
        answer = _YES_NO[_key(answer)]
    if kind == "estimate":
        answer = _estimate(answer)
    return Question(kind, str(row["question"]), str(answer))


def _estimate(cell: str) -> str:
    number = read_number(cell.bare if isinstance(cell, ShownNumber) else _SPACE_IN_NUMBER.sub("", cell)) or ""
    if not NUMBER.fullmatch(number):
        raise InputError(f"an estimate's answer must be a plain number, not {brief(cell)}.")
    return number


def _table(path: PathLike, columns: tuple[str, ...]) -> tuple[str | None, list[Row]]:
    """The separator, which a workbook lacks, and every row."""
    if not is_workbook(path):
        return read_table(path, MAX_FILE_BYTES, lambda cells: _is_header(cells, columns), least_cells=len(columns))
    sheets = read_sheets(path, MAX_FILE_BYTES, as_shown=True)
    decks = [name for name, rows in sheets.items() if any(_is_header(cells, columns) for _, cells in rows)]
    if len(decks) > 1:
        raise InputError(f"{path} has decks on the sheets {brief(decks[0])} and {brief(decks[1])}. Hide all but one.")
    return None, sheets[decks[0]] if decks else []


def _rows(
    path: PathLike, table: list[Row], columns: tuple[str, ...], merged: tuple[str, ...] = ()
) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header. An empty cell in a `merged` column repeats the one above."""
    start = next((index for index, (_, cells) in enumerate(table) if _is_header(cells, columns)), None)
    names = [] if start is None else _headings(table[start][1])
    if start is None or any(names.count(column) > 1 for column in columns):
        raise InputError(f"{path} needs a header row that names each of these columns once: {', '.join(columns)}.")
    if start + 1 == len(table):
        raise InputError(f"{path} has no cards under its header.")
    above = dict.fromkeys(merged, "")
    for line, cells in table[start + 1 :]:
        if cells == table[start][1]:
            continue
        if len(cells) > len(names):
            raise InputError(f"{path}, line {line}: {len(cells)} cells under {len(names)} headings. Quote any commas.")
        found = dict(zip(names, map(_tidy, cells), strict=False))
        row = {column: found.get(column) or above.get(column, "") for column in columns}
        for column, cell in row.items():
            if fault := _fault(cell):
                raise InputError(f"{path}, line {line}: the {column} cell {fault}.")
        above = {column: row[column] for column in merged}
        yield line, row


def _tidy(cell: str) -> str:
    if isinstance(cell, DateText | ShownNumber | UnknownFormat):
        return cell
    return unicodedata.normalize("NFC", " ".join(cell.split()))


def _fault(cell: str) -> str | None:
    if isinstance(cell, DateText):  # as 3/4 becomes when it is typed
        return "is a date or a time. Format it as text"
    if isinstance(cell, UnknownFormat):
        return (
            f"has the number format {brief(cell)}, which is not read. Format it as text, and type what it should show"
        )
    if not cell:
        return "is empty"
    if len(cell) > MAX_TEXT:
        return f"is over {MAX_TEXT} characters"
    return f"is {cell}" if _SPREADSHEET_ERROR.fullmatch(cell) else None


def _is_header(cells: list[str], columns: tuple[str, ...]) -> bool:
    return set(columns) <= set(_headings(cells))


def _headings(cells: list[str]) -> list[str]:
    return [_key(cell).removesuffix("topic") for cell in cells]


def _check_new(path: PathLike, line: int, text: str, seen: dict[str, int]) -> None:
    if text.casefold() in seen:
        raise InputError(f"{path}, line {line}: {brief(text)} is already on line {seen[text.casefold()]}.")
    seen[text.casefold()] = line


def _key(text: str) -> str:
    return re.sub(r"[\s_/.!-]", "", unicodedata.normalize("NFKC", text).casefold())
