"""JSON files that name their format and version, and the upgrades that bring old ones up to date."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from archsim.base.arguments import PathLike, is_whole
from archsim.base.errors import DamagedFile, InputError, NewerFile, UnreadableFile, brief
from archsim.files.kinds import FileKind, json_of_format
from archsim.files.text import read_text_or_warn

Json = dict[str, Any]
# Parsing costs by the part and not by the byte, so parts are counted first. A real record of 32 MiB has far fewer.
MAX_OBJECTS, MAX_LISTS = 500_000, 2_000_000
MAX_LIST_LENGTH = 200_000


class Stored(BaseModel):
    """A part of a stored file. The model that reads it also writes it."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


M = TypeVar("M", bound=Stored)
T = TypeVar("T")


@dataclass(frozen=True)
class Format(Generic[M]):
    """One kind of file. The model describes its latest version, less the keys `format` and `version`."""

    name: str
    noun: str  # what messages call such a file
    model: type[M]
    limit_bytes: int
    upgrades: tuple[Callable[[Json], Json], ...] = ()  # from version 1 to 2, from 2 to 3, and so on

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def kind(self) -> FileKind:
        return json_of_format(self.name, f"an archsim {self.noun}")

    def dump(self, content: M) -> Json:
        return {"format": self.name, "version": self.version} | content.model_dump(mode="json")

    def load(self, path: PathLike, build: Callable[[M], T]) -> T:
        """Read any version, and make a value of it. An `InputError` from `build` counts as damage."""
        return self.read(self._parse(path), path, build)

    def read(self, data: Json, path: PathLike, build: Callable[[M], T]) -> T:
        """Likewise, from what has been parsed already. `path` is for messages."""
        data = dict(data)
        if data.pop("format", None) != self.name:
            raise DamagedFile(f"{path} is not an archsim {self.noun}.")
        version = data.pop("version", None)
        if isinstance(version, int) and version > self.version:
            raise NewerFile(
                f"{path} is a newer {self.noun} (version {version}; this archsim reads up to {self.version}). "
                "Upgrade archsim."
            )
        if not is_whole(version, 1, self.version):
            raise DamagedFile(f"{path} is damaged: its version is {brief(version)}.")
        for upgrade in self.upgrades[version - 1 :]:
            data = upgrade(data)
        try:
            return build(self.model.model_validate(data))
        except ValidationError as error:
            raise DamagedFile(f"{path} is damaged: {first_problem(error)}") from None
        except InputError as error:
            raise DamagedFile(f"{path} is damaged: {error}") from None

    def _parse(self, path: PathLike) -> Json:
        try:
            text = read_text_or_warn(path, self.limit_bytes)
        except UnreadableFile:
            raise
        except InputError as error:
            raise DamagedFile(str(error)) from None
        for bracket, most, parts in (("{", MAX_OBJECTS, "objects"), ("[", MAX_LISTS, "lists")):
            if text.count(bracket) > most:
                raise UnreadableFile(f"{path} holds more than the limit of {most:,} JSON {parts}.")
        try:
            data = json.loads(text, object_pairs_hook=_checked_object)
        except InputError as error:
            raise DamagedFile(f"{path} is damaged: {error}") from None
        except (ValueError, RecursionError) as error:
            if self.name in text[:200]:
                raise DamagedFile(f"{path} is cut off or damaged: {error}.") from None
            data = None
        if not isinstance(data, dict):
            raise DamagedFile(f"{path} is not an archsim {self.noun}{'' if text.strip() else ': it is empty'}.")
        return data


def first_problem(error: ValidationError, *within: str | int) -> str:
    """`within` is the place in its file of the part that was checked."""
    problem = error.errors(include_url=False, include_input=False)[0]
    key = ".".join(map(str, (*within, *problem["loc"])))
    return f"{key}: {problem['msg'].removeprefix('Value error, ')}."


def _checked_object(pairs: list[tuple[str, Any]]) -> Json:
    if len(pairs) > MAX_LIST_LENGTH:
        raise InputError(f"an object has more than the limit of {MAX_LIST_LENGTH:,} keys.")
    for key, value in pairs:
        if type(value) is list and len(value) > MAX_LIST_LENGTH:
            raise InputError(f"{brief(key)} has more than the limit of {MAX_LIST_LENGTH:,} entries.")
    if len(data := dict(pairs)) < len(pairs):  # JSON would keep the last of two, unsaid
        ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"{brief(repeated)} is given twice.")
    return data
