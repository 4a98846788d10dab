"""Writing files whole, and never over somebody else's."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from archsim.base import arguments
from archsim.base.arguments import PathLike
from archsim.base.errors import ArchsimError, InputError
from archsim.base.interrupts import uninterrupted
from archsim.files import drafts
from archsim.files.kinds import PICTURE, FileKind

Content = str | bytes


def as_folder(folder: PathLike) -> Path:
    """The path of a folder, which need not exist yet."""
    path = arguments.path(folder, "The folder")
    try:
        files = [part for part in (path, *path.parents) if part.exists() and not part.is_dir()]
    except OSError as error:
        raise InputError(f"Cannot use the folder {path}: {error.strerror}.") from None
    if files:
        raise InputError(f"{files[0]} is a file, not a folder.")
    return path


def check_writable(folder: Path) -> None:
    """Nothing is left behind, not even the folder."""
    try:
        tempfile.TemporaryFile(dir=next(part for part in (folder, *folder.parents) if part.exists())).close()
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None


def output_file(file: PathLike, kind: FileKind) -> Path:
    """Its path, if an output of this kind may be written there. Asking first spares a user the wait."""
    path = arguments.path(file, "The file")
    folder = as_folder(path.parent)
    kind.check_replaceable(path)
    check_writable(folder)
    return path


def export_file(file: PathLike) -> Path:
    """The path of a GIF or a PNG, if one may be written there."""
    path = arguments.path(file, "The file to export to")
    if path.suffix.lower() not in (".gif", ".png"):
        raise InputError(f"Cannot export to {path}: the name must end in .gif or .png.")
    return output_file(path, PICTURE)


def write_output(file: PathLike, content: Content, kind: FileKind) -> None:
    """Write to a place that the user named."""
    write_atomically(output_file(file, kind), content)


def write_atomically(path: Path, content: Content, *, private: bool = False) -> None:
    """Leave either the old file or the whole new one. The caller must know that what is there may be replaced.

    A `private` file can be read by its owner alone, from its first byte on.
    """
    with _writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        drafts.clear_abandoned(target.parent)
        draft = drafts.new_draft(target.parent)
        try:
            _write_draft(draft, content, target, private)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_together(
    folder: Path, files: Mapping[str, Content], remove: Iterable[str] = (), rename: Mapping[str, str] | None = None
) -> None:
    """Replace several files so that old and new are never there at once. The caller must know that they may be.

    All are written in a draft folder first. The first file is the first to go and the last to come, so it is never
    there without the others. `remove` and `rename` are of old files.
    """
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        draft = drafts.new_draft(folder)
        new, old, ready = draft / drafts.NEW, draft / drafts.OLD, draft / drafts.READY
        try:
            new.mkdir(parents=True)
            old.mkdir()
            for name, content in files.items():
                _write_draft(new / name, content, folder / name)
        except BaseException:
            drafts.discard(draft)
            raise
        places = {name: old / name for name in (*files, *remove)}
        places |= {name: folder / new_name for name, new_name in (rename or {}).items()}
        leaving = [(folder / name, place) for name, place in places.items() if os.path.lexists(folder / name)]
        _swap(draft, [*leaving, (new, ready), *((ready / name, folder / name) for name in reversed(list(files)))])


@uninterrupted()
def _swap(draft: Path, moves: Sequence[tuple[Path, Path]]) -> None:
    """All or none. Windows will not move a file that a spreadsheet has open."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            target.rename(source)  # if this fails too, the draft stays, for the next run to restore from
        drafts.discard(draft)
        raise
    drafts.discard(draft)


def _write_draft(draft: Path, content: Content, replacing: Path, private: bool = False) -> None:
    with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
        if replacing.exists() and not private:
            shutil.copymode(replacing, draft)  # before writing, so that a private file is never open to others
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArchsimError(f"Cannot write {path}: {error.strerror}.") from None
    except RuntimeError:  # how Python before 3.13 reports it
        raise ArchsimError(f"Cannot write {path}: its links form a loop.") from None
