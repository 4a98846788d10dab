"""What a command prints: results on standard output, and everything else on standard error."""

import json
import os
import sys
from typing import Any, TextIO

from archsim.base.errors import printable


def say(text: str) -> None:
    show(printable(text) + "\n")


def print_json(data: dict[str, Any]) -> None:
    show(json.dumps(data, allow_nan=False) + "\n")


def show(text: str) -> None:
    """Text that is already fit for a terminal. A reader may stop early, as `head` does, and that is no failure."""
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        _silence(sys.stdout)


def warn(text: str) -> None:
    """The work goes on even if this cannot be said."""
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)


def _silence(stream: TextIO) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stream.fileno())
    os.close(nowhere)
