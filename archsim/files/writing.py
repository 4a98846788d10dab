"""Writing files whole."""

import os
import shutil
import uuid

from archsim import arguments
from archsim.arguments import PathLike
from archsim.errors import ArchsimError, InputError


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Leave either the old file or the whole new one, whatever happens meanwhile. An old file keeps its mode."""
    given = arguments.path(path, "The file")
    try:
        target = given.resolve()
        draft = target.parent / f".{uuid.uuid4().hex}.part"
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)  # before writing, so that a private file is never open to others
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ArchsimError(f"Cannot write {path}: {error.strerror}.") from None
    except RuntimeError:  # how Python before 3.13 reports it
        raise ArchsimError(f"Cannot write {path}: its links form a loop.") from None
