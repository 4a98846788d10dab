"""Toy files and KEY=VALUE changes, read forgivingly and refused by key."""

import copy
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from archsim import arguments
from archsim.arguments import PathLike
from archsim.errors import InputError, UnreadableFile, brief, suggestion
from archsim.files.text import read_text
from archsim.toy.bundled import CLASSIC, bundled_toys, toy_file
from archsim.toy.model import Arch, Base, Dice, Part, Piece, Play, Toy

TOY_VERSION = 1
MAX_FILE_BYTES = 64 * 1024
MAX_NESTING = 8
SECTIONS: dict[str, type[Part]] = {"arch": Arch, "base": Base, "dice": Dice, "play": Play, "pieces": Piece}
_KEYS = [f"{section}.{key}" for section, part in SECTIONS.items() for key in part.model_fields]
_LISTS = ("colours", "numbers")
ToyLike = Toy | PathLike | None


def load_toy(path: ToyLike = None, changes: Mapping[str, object] | None = None) -> Toy:
    """A toy from a file, a bundled name or a `Toy`, with changes such as `{"arch.friction": 0.4}` on top.

    Without a path it is the classic toy.
    """
    changes = _tidy_changes(changes)
    if path is None or isinstance(path, Toy):
        return _validated(_defaults() if path is None else path.model_dump(mode="json"), changes)
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A toy must be a Toy, a path or a bundled name, not {brief(path)}.")
    text = _read(arguments.path(path, "A toy"))
    try:
        data = _merged(_tidy(_parse(text), ""))
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    try:
        return _validated(data, changes)
    except InputError as error:
        problems = str(error).split("\n")
        blamed = (problem if _is_due_to(changes, problem, data) else f"{path}: {problem}" for problem in problems)
        raise InputError("\n".join(blamed)) from None


def as_toy(toy: ToyLike) -> Toy:
    """What a caller gave for a toy: the toy itself, or whatever `load_toy` takes."""
    return toy if isinstance(toy, Toy) else load_toy(toy)


def changed(toy: Toy, changes: Mapping[str, object]) -> Toy:
    return load_toy(toy, changes)


def parse_changes(assignments: Iterable[str]) -> dict[str, object]:
    """Read `--set` options."""
    changes: dict[str, object] = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not value.strip():
            raise InputError(f"{brief(assignment)} is not KEY=VALUE, such as arch.friction=0.4.")
        changes[key] = value.strip().strip("\"'")
    return changes


@cache
def _defaults() -> dict[str, Any]:
    return tomllib.loads(bundled_toys()[CLASSIC].read_text(encoding="utf-8"))


def _read(given: Path) -> str:
    try:
        return read_text(toy_file(given), MAX_FILE_BYTES)
    except UnreadableFile as error:
        if len(given.parts) > 1 or os.path.exists(given):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise
        raise UnreadableFile(f"{error} Nor is it a bundled toy. {suggestion(given.stem, bundled_toys())}") from None


def _tidy_changes(changes: object) -> dict[str, Any]:
    if changes is None:
        return {}
    if not isinstance(changes, Mapping):
        raise InputError(f'changes must be a dict such as {{"arch.friction": 0.4}}, not {brief(changes)}.')
    for key in changes:
        if not isinstance(key, str):
            raise InputError(f"changes: {brief(key)} is not a key of a toy, such as arch.friction.")
    return {_key(key): _tidy(value, _key(key)) for key, value in changes.items()}


def _is_due_to(changes: dict[str, Any], problem: str, file_data: dict[str, Any]) -> bool:
    """Whether a problem with a changed file is the changes' fault, not the file's."""
    faults_of_file = _problems(file_data, {})
    if any(problem.startswith((f"{key}:", f"{key}.", f"{key} ")) for key in changes):
        return True
    if problem in faults_of_file:
        return False
    # A change that mends one fault of a file may uncover the next, which is still the file's.
    return not faults_of_file or problem in _problems(_defaults(), changes)


def _problems(data: dict[str, Any], changes: dict[str, Any]) -> list[str]:
    try:
        _validated(data, changes)
    except InputError as error:
        return str(error).split("\n")
    return []


def _parse(text: str) -> dict[str, Any]:
    depth = 0
    for bracket in re.findall(r"[][{}]", re.sub(r"#.*", "", text)):
        depth = depth + 1 if bracket in "[{" else max(depth - 1, 0)
        if depth > MAX_NESTING:
            raise InputError(f"brackets are nested deeper than the limit of {MAX_NESTING}.")
    lines = [_repair(line) for line in text.split("\n")]
    first = next((i for i, line in enumerate(lines) if line), 0)
    if not re.search(r"[=[#]|:\s*\d", lines[first]) and any("=" in line for line in lines):
        lines[first] = ""  # a title
    if any(re.match(r"([^=.#]*\.){8}", line) for line in lines if "=" in line or line.startswith("[")):
        raise InputError(f"a key is nested deeper than the limit of {MAX_NESTING}.")
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        where = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        line = f" It reads {brief(lines[int(where[1]) - 1])}." if where else ""
        raise InputError(f"not valid TOML: {error}.{line} Write key = value under a [section].") from None


def _repair(line: str) -> str:
    """Undo what word processors and other habits do to TOML, where only one meaning is possible."""
    line = line.translate(str.maketrans("“”‘’\u00a0\u2212", "\"\"'' -", "\ufeff\u200b")).strip()
    bare = re.fullmatch(r"([\w.\- ]+=\s*)([\w.,+\-][\w.,+\- ]*?)\s*;?\s*(#.*)?", line)
    return f'{bare[1]}"{bare[2]}"' if bare else line


def _key(word: object) -> str:
    return re.sub(r"[\s-]+", "_", str(word).strip().lower()).replace("color", "colour")


def _tidy(value: Any, where: str) -> Any:
    """Lower-case keys, split typed lists and read decimal commas."""
    value = arguments.plain(value)
    if isinstance(value, dict | list | tuple) and where.count(".") > 2 * MAX_NESTING:
        raise InputError(f"{brief(where)} is nested deeper than the limit of {MAX_NESTING}.")
    if isinstance(value, set | frozenset):
        raise InputError(f"{where}: a set has no order. Give a list.")
    if isinstance(value, dict):
        tidy = {_key(key): _tidy(item, f"{where}.{_key(key)}".lstrip(".")) for key, item in value.items()}
        if len(tidy) < len(value):
            keys = [_key(key) for key in value]
            twice = next(key for key in tidy if keys.count(key) > 1)
            raise InputError(f"{where}.{twice} is given twice, in different spellings.".lstrip("."))
        return tidy
    if isinstance(value, list | tuple):
        return [_tidy(item, f"{where}.{index}") for index, item in enumerate(value)]
    if not isinstance(value, str):
        return value
    value = value.strip()
    if where.endswith(_LISTS):
        return [item.strip(" \"'") for item in re.split("[,;]", value.strip("[]")) if item.strip()]
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", value):
        raise InputError(f"{where}: {value} is ambiguous. Write {value.replace(',', '.')} or {value.replace(',', '')}.")
    return value.replace(",", ".") if re.fullmatch(r"[+-]?\d+,\d+", value) else value


def _merged(given: dict[str, Any]) -> dict[str, Any]:
    """The classic toy, with what a file gives on top."""
    data = copy.deepcopy(_defaults())
    version = str(given.pop("version", TOY_VERSION))
    if version not in (f"{TOY_VERSION}", f"{TOY_VERSION}.0"):
        raise InputError(
            f"version: {brief(version)} is not known; this archsim reads toy version {TOY_VERSION}. "
            "A newer file needs a newer archsim."
        )
    for section, values in given.items():
        if section == "pieces":
            if not isinstance(values, list):
                raise InputError("pieces: start each kind of piece with [[pieces]], in double brackets.")
            data[section] = [{"count": 1, "colour": "pink"} | v if isinstance(v, dict) else v for v in values]
        elif section in SECTIONS and isinstance(values, dict):
            data[section].update(values)
        else:
            data[section] = values
    return data


def _validated(data: dict[str, Any], changes: Mapping[str, object]) -> Toy:
    data = copy.deepcopy(data)
    for key, value in changes.items():
        section, *rest = key.split(".")
        if section == "pieces":
            kinds = [str(i) for i in range(len(data["pieces"]))]
            if len(rest) != 2 or rest[0] not in kinds:
                raise InputError(f"{key}: name a kind from 0 to {len(kinds) - 1}, as in pieces.0.mass_g.")
            holder = data["pieces"][int(rest[0])]
        elif key in _KEYS:
            holder = data[section]
        else:
            raise InputError(_unknown(key))
        if isinstance(holder, dict):
            holder[rest[-1]] = value
    try:
        return Toy.model_validate(data)
    except ValidationError as error:
        # A misspelt key also shows as a missing one; the spelling is the cause.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        causes = [problem for problem in problems if problem["type"] != "too_short"] or problems
        raise InputError("\n".join(_explain(problem) for problem in causes[:5])) from None


def _unknown(key: str) -> str:
    plain = re.sub(r"\.\d+", "", key)
    section, _, name = plain.rpartition(".")
    siblings = [known for known in _KEYS if known.startswith(f"{section}.")]
    close = [known for known in siblings + _KEYS if known.partition(".")[2].startswith(name)] if name else []
    if close:
        return f"{key} is not a key of a toy. Did you mean {close[0]}?"
    if siblings:
        return f"{key} is not a key of a toy. {suggestion(name, (k.partition('.')[2] for k in siblings))}"
    return f"{key} is not a key of a toy. {suggestion(plain, _KEYS if section else SECTIONS)}"


def allowed_range(part: type[Part], key: str) -> str:
    limits = {
        name: getattr(m, name) for m in part.model_fields[key].metadata for name in ("ge", "le") if hasattr(m, name)
    }
    return f"{limits['ge']:,.10g} to {limits['le']:,.10g}" if limits else ""


def _explain(problem: ErrorDetails) -> str:
    key = ".".join(map(str, problem["loc"]))
    names = [step for step in problem["loc"] if isinstance(step, str)]
    if problem["type"] == "extra_forbidden":
        return _unknown(key)
    span = allowed_range(SECTIONS[names[0]], names[1]) if len(names) == 2 else ""
    allowed = f" Allowed: {span}." if span else ""
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}{allowed}".removeprefix(": ")
    if problem["type"] == "missing":
        return f"{key} is missing.{allowed}"
    if problem["type"] == "model_type":
        return f"{key} must be a section with keys, not {brief(problem['input'])}."
    if span:
        whole = "whole numbers from " if problem["type"].startswith("int_") else ""
        return f"{key}: {brief(problem['input'])} is not allowed. Allowed: {whole}{span}."
    rule = problem["msg"].replace("Tuple", "The list").replace("tuple", "list")
    return f"{key}: {brief(problem['input'])} is not allowed. {rule}."
