"""The challenges that there are: the bundled ones, then the user's own."""

import os
from dataclasses import dataclass
from pathlib import Path

from archsim.base.errors import InputError, brief, suggestion
from archsim.files.assets import asset
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import load_challenge


@dataclass(frozen=True)
class ChallengeFile:
    """A challenge's file, which has not been read yet."""

    path: Path
    own: bool

    @property
    def name(self) -> str:
        """A bundled challenge's name leaves out its number, so that its stars survive a change of order."""
        return self.path.stem if self.own else self.path.stem.partition("-")[2]

    @property
    def key(self) -> str:
        """The key under which its stars are saved."""
        return f"own/{self.name}" if self.own else self.name

    def attempt(self) -> Attempt:
        """A new attempt, from the file as it is now. Raises `InputError` if the file is faulty."""
        challenge = load_challenge(self.path)
        try:
            return Attempt(challenge)
        except InputError as error:
            raise InputError(f"{self.path} cannot be played: {error}") from None


def bundled() -> list[ChallengeFile]:
    return [ChallengeFile(path, own=False) for path in sorted(asset("challenges").glob("*.json"))]


def entries(own_folder: Path) -> list[ChallengeFile]:
    """The challenges on offer. Every visible file in the folder is listed, so that a wrong ending gets an error."""
    files = (path for path in sorted(own_folder.glob("[!.]*")) if path.is_file())
    return bundled() + [ChallengeFile(path, own=True) for path in files]


def find(wanted: str, own_folder: Path) -> ChallengeFile:
    """The challenge in this file or, if there is no such file, the listed one of this name."""
    listed = entries(own_folder)
    if os.path.isfile(wanted):  # noqa: PTH113 (never raises)
        return next((entry for entry in listed if entry.path.samefile(wanted)), ChallengeFile(Path(wanted), own=True))
    for entry in listed:
        if wanted.lower() in (entry.name.lower(), entry.path.stem.lower()):
            return entry
    names = [entry.name for entry in listed]
    raise InputError(f"{brief(wanted)} is neither a file nor the name of a challenge. {suggestion(wanted, names)}")
