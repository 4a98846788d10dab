"""A report's figures as SVG files beside it.

Each file ends in a seal made of its name and its text. A file whose seal fits is one that a report wrote, and the next
report removes it. One that has been edited or renamed is somebody's work, and stays.
"""

import hashlib
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from archsim.errors import ArchsimError
from archsim.files.writing import write_atomically
from archsim.lab.page import Picture

LONGEST_NAME = 40
_SEAL = b"<!-- archsim figure "


def write_figures(folder: Path, pictures: Sequence[Picture]) -> None:
    """They are numbered as they come in the report, and replace those of an earlier one."""
    try:
        stale = {path for path in folder.glob("figure-*.svg") if _is_sealed(path)}
        for number, picture in enumerate(pictures, 1):
            words = "-".join(re.findall("[a-z0-9]+", picture.name.lower()[:LONGEST_NAME]))
            stem = f"figure-{number:02}-{words}".rstrip("-")
            paths = (folder / (f"{stem}-{copy}.svg" if copy > 1 else f"{stem}.svg") for copy in count(1))
            path = next(path for path in paths if path in stale or not (path.exists() or path.is_symlink()))
            write_atomically(path, _sealed(path.name, picture.svg.encode()))
            stale.discard(path)
        for path in stale:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise ArchsimError(f"Cannot replace the figures in {folder}: {error.strerror}.") from None


def _sealed(name: str, svg: bytes) -> bytes:
    return svg + _SEAL + hashlib.sha256(name.encode(errors="replace") + svg).hexdigest().encode() + b" -->\n"


def _is_sealed(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(path.name, content.rpartition(_SEAL)[0])
