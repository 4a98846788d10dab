"""The errors that callers are meant to catch, and help in wording them."""

import difflib
import unicodedata
from collections.abc import Iterable


class ArchsimError(Exception):
    """A failure with a message fit to show to a user."""


class InputError(ArchsimError, ValueError):
    """A file, option or argument is wrong. Nothing was changed."""


class UnreadableFile(InputError):
    """A file is missing, locked or too large, so nothing is known of what it holds."""


class DamagedFile(InputError):
    """A stored file was read, and does not hold what its format requires."""


class NewerFile(InputError):
    """A later release wrote this file. It is not damaged."""


class IllegalAction(InputError):
    """The rules or the room available forbid this action. Nothing was changed."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Point to the nearest right spelling, or else list them all."""
    known = list(choices)
    near = difflib.get_close_matches(word.lower(), known, n=1, cutoff=0.55)
    return f"Did you mean {near[0]}?" if near else f"Choose from {', '.join(known)}."


def printable(text: str) -> str:
    """Replace control characters, so that a user's text cannot steer a terminal."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") and c != "\n" else c for c in text)


def brief(value: object) -> str:
    """Quote a user's value in a message, cut to a readable length."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print a whole number of thousands of digits
        text = "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
