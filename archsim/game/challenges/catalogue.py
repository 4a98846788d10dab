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
        """A bundled one's is without its number, so that its stars survive a new order."""
        return self.path.stem if self.own else self.path.stem.partition("-")[2]

    @property
    def key(self) -> str:
        """Under which its stars are kept."""
        return f"own/{self.name}" if self.own else self.name

    def attempt(self) -> Attempt:
        """From the file as it is now. Raises `InputError` for any fault of it."""
        challenge = load_challenge(self.path)
        try:
            return Attempt(challenge)
        except InputError as error:
            raise InputError(f"{self.path} cannot be played: {error}") from None


def bundled() -> list[ChallengeFile]:
    return [ChallengeFile(path, own=False) for path in sorted(asset("challenges").glob("*.json"))]


def entries(own_folder: Path) -> list[ChallengeFile]:
    """Every file in the folder is listed, hidden ones aside, so that one with the wrong ending is not lost unsaid."""
    files = (path for path in sorted(own_folder.glob("[!.]*")) if path.is_file())
    return bundled() + [ChallengeFile(path, own=True) for path in files]


def find(wanted: str, own_folder: Path) -> ChallengeFile:
    """A file; or else the name of a listed challenge."""
    listed = entries(own_folder)
    if os.path.isfile(wanted):  # noqa: PTH113 (never raises)
        return next((entry for entry in listed if entry.path.samefile(wanted)), ChallengeFile(Path(wanted), own=True))
    for entry in listed:
        if wanted.lower() in (entry.name.lower(), entry.path.stem.lower()):
            return entry
    names = [entry.name for entry in listed]
    raise InputError(f"{brief(wanted)} is neither a file nor the name of a challenge. {suggestion(wanted, names)}")
