import itertools
import os
import stat
import subprocess
import sys
import threading

import pytest

from archsim import ArchsimError
from archsim.files.autosaves import Autosaves
from archsim.files.drafts import clear_abandoned, new_draft
from archsim.files.writing import write_atomically, write_together


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_saving_over_a_file_keeps_its_mode(tmp_path, mode):
    path = tmp_path / "save.json"
    write_atomically(path, "old")
    path.chmod(mode)
    write_atomically(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_a_failed_save_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_atomically(tmp_path / "save.json", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(ArchsimError, match="No space left"):
        write_atomically(tmp_path / "save.json", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


OLD = {"result.json": "old", "table.csv": "old", "stale.csv": "old"}
NEW = {"result.json": "new", "table.csv": "new", "page.html": "new"}
MOVES = 7  # three out, the draft's own, and three in


def held(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(("call", "count"), [*(("fsync", n) for n in range(3)), *(("rename", n) for n in range(MOVES))])
def test_a_failure_at_any_point_leaves_the_old_result_whole(tmp_path, monkeypatch, call, count):
    write_together(tmp_path, OLD)
    real, calls = getattr(os, call), itertools.count()

    def failing(*arguments):
        if next(calls) == count:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, call, failing)
    with pytest.raises(ArchsimError, match="No space left"):
        write_together(tmp_path, NEW, remove=["stale.csv"])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == OLD


KILLED = """
import itertools, os, pathlib, sys
from archsim.files.writing import write_atomically, write_together
folder, call, count = pathlib.Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
real, calls = getattr(os, call), itertools.count()
setattr(os, call, lambda *given, **named: os._exit(9) if next(calls) == count else real(*given, **named))
{}
"""


def killed(folder, call, count, writing):
    assert subprocess.run([sys.executable, "-c", KILLED.format(writing), folder, call, str(count)]).returncode == 9


@pytest.mark.parametrize(("call", "count"), [("fsync", 1), *(("rename", n) for n in range(MOVES)), ("unlink", 0)])
def test_a_kill_at_any_point_mixes_nothing_and_the_next_run_clears_up(tmp_path, call, count):
    write_together(tmp_path, OLD)
    killed(tmp_path, call, count, f"write_together(folder, {NEW}, ['stale.csv'])")
    left = held(tmp_path)
    assert len(set(left.values())) <= 1
    assert "result.json" not in left or left in (OLD, NEW)
    clear_abandoned(tmp_path)
    assert held(tmp_path) in (OLD, NEW)
    assert not list(tmp_path.glob(".*"))


def test_the_next_write_removes_a_killed_ones_draft_and_no_other(tmp_path):
    killed(tmp_path, "fsync", 0, "write_atomically(folder / 'save.json', 'new')")
    assert len(list(tmp_path.glob("*.part"))) == 1
    others = [new_draft(tmp_path), tmp_path / ".archsim-notes.part", tmp_path / "download.part"]
    for path in others:
        path.write_text("in use")
    write_atomically(tmp_path / "other.json", "new")
    assert set(tmp_path.glob("*.part")) == set(others)


def test_an_old_draft_from_another_machine_goes_and_a_fresh_one_stays(tmp_path):
    old, fresh = (tmp_path / f".archsim-00000000-{number}-{'0' * 12}.part" for number in (999_999_998, 999_999_999))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    clear_abandoned(tmp_path)
    assert list(tmp_path.iterdir()) == [fresh]


def test_autosaves_do_not_pile_up_behind_a_slow_disk():
    saves, slow, written = Autosaves("games"), threading.Event(), []
    file = saves.new_file()
    saves.save(saves.new_file(), lambda: str(slow.wait()))
    for number in range(100):
        saves.save(file, lambda number=number: written.append(number) or str(number))
    slow.set()
    saves.flush()
    assert (written, file.path.read_text()) == ([99], "99")
