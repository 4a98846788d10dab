"""Toy files and KEY=VALUE changes, read forgivingly and refused by key."""

import copy
import math
import os
import re
import tomllib
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, NewerFile, UnreadableFile, brief, suggestion
from archsim.files.numbers import is_number, read_number
from archsim.files.text import read_text_or_warn
from archsim.toy.spec.arch import idle_keys
from archsim.toy.spec.bundled import CLASSIC, bundled_toys, toy_file
from archsim.toy.spec.changes import check_one_mass, describes_a_rocker, put_changes
from archsim.toy.spec.model import LISTED_SECTIONS, SECTIONS, Toy
from archsim.toy.spec.refusals import reasons
from archsim.toy.spec.settling import settle, solid_arch
from archsim.toy.spec.syntax import MAX_NESTING, key_spelling, parse_toml
from archsim.toy.spec.units import POINT_LISTS, key_in_cm, lengths_in_cm

TOY_VERSION = 1
MAX_FILE_BYTES = 64 * 1024
_LISTS = ("colours", "numbers")
_DECIMAL_LISTS = ("block_masses_g", "block_frictions")
_ERROR_LISTS = ("block_errors", "starter_errors")
ToyLike = Toy | PathLike | None


def load_toy(path: ToyLike = None, changes: Mapping[str, object] | None = None) -> Toy:
    """A toy from a file, a bundled name or a `Toy`, with changes such as `{"arch.friction": 0.4}` on top.

    Without a path it is the classic toy.
    """
    changes = _tidy_changes(changes)
    if isinstance(path, Toy):
        data = path.model_dump(mode="json")
        data["arch"].setdefault("block_mass_g", None)  # so that a mass that is not known stays so
        return _validated(data, changes)
    if path is None:
        return _validated(_merged({}), changes)
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A toy must be a Toy, a path or a bundled name, not {brief(path)}.")
    file = arguments.path(path, "A toy")
    text = "" if toy_file(file) == bundled_toys()[CLASSIC] else _read(file)  # defaults do not count as given
    try:
        data = _merged(_tidy(parse_toml(text), ""))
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


def left_as_the_toys(toy: Toy) -> list[str]:
    """The keys of a building's arch that have the classic toy's values, which are unlikely to be meant."""
    arch = toy.arch
    idle = {*idle_keys(arch.model_dump()), *(["keystone_ratio"] if arch.keystone is None else [])}
    keys = [key for key in ("thickness_cm", "keystone_ratio", "friction") if arch.is_building and key not in idle]
    return [key for key in keys if getattr(arch, key) == _defaults()["arch"][key]]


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
        return read_text_or_warn(toy_file(given), MAX_FILE_BYTES)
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
    return lengths_in_cm({key_spelling(key): _tidy(value, key_spelling(key)) for key, value in changes.items()})


def _is_due_to(changes: dict[str, Any], problem: str, file_data: dict[str, Any]) -> bool:
    """Whether a problem with a changed file is the changes' fault, not the file's."""
    if any(problem.startswith((f"{key}:", f"{key}.", f"{key} ")) for key in changes):
        return True
    faults_of_file = _problems(file_data, {})
    if problem in faults_of_file:
        return False
    # A change that mends one fault of a file may uncover the next, which is still the file's.
    return not faults_of_file or problem in _problems(_merged({}), changes)


def _problems(data: dict[str, Any], changes: dict[str, Any]) -> list[str]:
    try:
        _validated(data, changes)
    except InputError as error:
        return str(error).split("\n")
    return []


def _tidy(value: Any, where: str) -> Any:
    """Lower-case keys, split typed lists and read decimal commas."""
    value = arguments.plain(value)
    if isinstance(value, dict | list | tuple) and where.count(".") > 2 * MAX_NESTING:
        raise InputError(f"{brief(where)} is nested deeper than the limit of {MAX_NESTING}.")
    if isinstance(value, set | frozenset):
        raise InputError(f"{where}: a set has no order. Give a list.")
    if isinstance(value, dict):
        for key, count in Counter(map(key_spelling, value)).items():
            if count > 1:
                raise InputError(f"{where}.{key} is given twice, in different spellings.".lstrip("."))
        spelt = {key_spelling(key): item for key, item in value.items()}
        tidied = {key: _tidy(item, f"{where}.{key}".lstrip(".")) for key, item in spelt.items()}
        return lengths_in_cm(tidied, f"{where}.")
    if isinstance(value, list | tuple):
        return [_tidy(item, f"{where}.{index}") for index, item in enumerate(value)]
    if not isinstance(value, str):
        return [value] if where.endswith(_LISTS) else value
    if key_in_cm(where)[0].endswith((*POINT_LISTS, *_ERROR_LISTS)):
        try:
            return tomllib.loads(f"rows = {value}")["rows"]
        except (ValueError, RecursionError):
            raise InputError(f"{where}: {brief(value)} is not a list of lists of numbers, in brackets.") from None
    if where.endswith(_DECIMAL_LISTS):
        return _tidy(value.strip().strip("[]").split(";" if ";" in value else ","), where)
    if where.endswith(_LISTS):
        return [item.strip(" \"'") for item in re.split("[,;]", value.strip().strip("[]")) if item.strip()]
    try:
        return read_number(value) or value.strip()
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def _check_version(version: object) -> None:
    number = float(version) if isinstance(version, str) and is_number(version) else version
    if number == TOY_VERSION and not isinstance(number, bool):
        return
    problem = f"version: {brief(version)} is not known; this archsim reads toy version {TOY_VERSION}."
    if arguments.is_real(number, TOY_VERSION, math.inf):
        raise NewerFile(f"{problem} A newer file needs a newer archsim.")
    raise InputError(problem)


def _merged(given: dict[str, Any]) -> dict[str, Any]:
    """The classic toy, with what a file gives on top. It has no default for the keys that `settle` decides."""
    data = copy.deepcopy(_defaults())
    del data["arch"]["block_mass_g"]
    if not (isinstance(given.get("base"), dict) and describes_a_rocker(given["base"])):
        del data["base"]["fixed"]
    _check_version(given.pop("version", TOY_VERSION))
    for section, values in given.items():
        if section in LISTED_SECTIONS and not isinstance(values, list):
            raise InputError(
                f"{section}: start each {LISTED_SECTIONS[section]} with [[{section}]], in double brackets."
            )
        if section == "pieces":
            data[section] = [{"count": 1, "colour": "pink"} | v if isinstance(v, dict) else v for v in values]
        elif section in SECTIONS and isinstance(values, dict):
            data[section].update(values)
            if section == "arch":
                check_one_mass(values)
                _warn_of_idle_keys(values, data[section])
        else:
            data[section] = values
    return data


def _validated(data: dict[str, Any], changes: Mapping[str, object]) -> Toy:
    data = copy.deepcopy(data)
    of_arch = {key.removeprefix("arch."): value for key, value in changes.items() if key.startswith("arch.")}
    before = solid_arch(data["arch"]) if of_arch else None
    put_changes(data, changes)
    settle(data, before, of_arch)
    try:
        toy = Toy.model_validate(data)
    except ValidationError as error:
        raise InputError("\n".join(reasons(error))) from None
    _warn_of_idle_keys(of_arch, data["arch"])
    return toy


def _warn_of_idle_keys(given: Mapping[str, object], arch: Mapping[str, Any]) -> None:
    """Warn of a key that was given a value of its own, but which another key replaces."""
    for key, replacement in idle_keys(arch).items():
        expected = [None, _defaults()["arch"].get(key)]
        if key == "blocks" and isinstance(arch["joints"], list):
            expected = [len(arch["joints"]) - 1]
        if key in given and given[key] not in expected:
            warnings.warn(f"arch.{key} has no effect on an arch that has arch.{replacement}.", stacklevel=1)
