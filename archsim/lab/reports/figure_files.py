"""A report's figures as SVG files beside it.

Each file ends in a seal made of its name and its text. A file whose seal fits is one that a report wrote, and the next
report removes it. One that has been edited or renamed is somebody's work, and stays.
"""

import hashlib
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from archsim.base.errors import ArchsimError
from archsim.lab.reports.page import ReportFigure

LONGEST_NAME = 40
_SEAL = b"<!-- archsim figure "


def figure_files(folder: Path, pictures: Sequence[ReportFigure]) -> tuple[dict[str, bytes], list[str]]:
    """The files to write, numbered as they come in the report, and the names of an earlier report's."""
    try:
        stale = [path.name for path in folder.glob("figure-*.svg") if _is_sealed(path)]
    except OSError as error:
        raise ArchsimError(f"Cannot replace the figures in {folder}: {error.strerror}.") from None
    files = {}
    for number, picture in enumerate(pictures, 1):
        words = "-".join(re.findall("[a-z0-9]+", picture.name.lower()[:LONGEST_NAME]))
        stem = f"figure-{number:02}-{words}".rstrip("-")
        names = (f"{stem}-{copy}.svg" if copy > 1 else f"{stem}.svg" for copy in count(1))
        name = next(name for name in names if name in stale or not os.path.lexists(folder / name))
        files[name] = _sealed(name, picture.svg.encode())
    return files, stale


def _sealed(name: str, svg: bytes) -> bytes:
    return svg + _SEAL + hashlib.sha256(name.encode(errors="replace") + svg).hexdigest().encode() + b" -->\n"


def _is_sealed(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    content = path.read_bytes()
    return content == _sealed(path.name, content.rpartition(_SEAL)[0])
