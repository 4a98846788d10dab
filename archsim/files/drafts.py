"""The hidden files and folders in which an output is prepared, and clearing up after a process that was killed."""

import hashlib
import os
import re
import shutil
import socket
import time
import uuid
from contextlib import suppress
from pathlib import Path

# Within a draft folder. New files are written in NEW, old ones are moved to OLD, and then NEW is renamed READY.
NEW, OLD, READY = "new", "old", "ready"

_NAME = re.compile(r"\.archsim-(?P<host>[0-9a-f]{8})-(?P<process>\d{1,9})-[0-9a-f]{12}\.part")
_STALE_S = 3600  # a write takes seconds; by now the process's number may be another's


def new_draft(folder: Path) -> Path:
    return folder / f".archsim-{_this_host()}-{os.getpid()}-{uuid.uuid4().hex[:12]}.part"


def clear_abandoned(folder: Path) -> None:
    """A result that was half swapped in is first made whole, as the old one or the new."""
    for draft in folder.glob(".archsim-*.part"):
        with suppress(OSError):  # another process may be clearing it too
            if _is_abandoned(draft):
                _clear(draft)


def _is_abandoned(draft: Path) -> bool:
    import psutil

    name = _NAME.fullmatch(draft.name)
    if not name or draft.is_symlink():
        return False
    if time.time() - draft.stat().st_mtime > _STALE_S:
        return True
    return name["host"] == _this_host() and not psutil.pid_exists(int(name["process"]))


def _clear(draft: Path) -> None:
    if not draft.is_dir():
        draft.unlink()
        return
    for file in (draft / (READY if (draft / READY).exists() else OLD)).glob("*"):
        if not os.path.lexists(draft.parent / file.name):
            file.rename(draft.parent / file.name)
    discard(draft)


def discard(draft: Path) -> None:
    """The old files go first, or a kill now could bring them back beside the new ones."""
    for part in (draft / OLD, draft):
        shutil.rmtree(part, ignore_errors=True)


def _this_host() -> str:
    return hashlib.sha256(os.fsencode(socket.gethostname())).hexdigest()[:8]
