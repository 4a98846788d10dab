import errno
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from processes import other_process

from archsim.base.errors import DamagedFile, NewerFile, UnreadableFile
from archsim.files.autosaves import Autosaves


def saved(autosaves, file, text):
    autosaves.save(file, lambda: text)
    autosaves.flush()
    return file


def started(text="start"):
    autosaves = Autosaves("games")
    return autosaves, saved(autosaves, autosaves.new_file(), text)


def contents(autosaves, pattern="*.json"):
    return sorted(path.read_text() for path in autosaves.folder.glob(pattern))


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


def test_the_second_window_to_move_says_so_and_takes_one_new_file():
    first, file = started()
    second = Autosaves("games")
    same_file = second.last(Path.read_text).file
    saved(first, file, "start a")
    saved(second, same_file, "start b")
    assert (first.trouble, second.trouble[:14]) == ("", "Another window")
    saved(first, file, "start aa")
    saved(second, same_file, "start bb")
    assert contents(first) == ["start aa", "start bb"]
    assert {path.name for path in first.folder.iterdir()} <= {file.path.name, same_file.path.name, ".lock"}


@given(st.lists(st.tuples(st.integers(0, 2), st.booleans()), max_size=12))
def test_however_windows_take_turns_no_move_is_lost(turns):
    with tempfile.TemporaryDirectory() as folder:
        windows = [Autosaves("games") for _ in range(3)]
        for window in windows:
            window.folder = Path(folder)
        saved(windows[0], windows[0].new_file(), "start;")
        playing, written = {}, []
        for move, (number, from_the_menu) in enumerate(turns):
            if from_the_menu or number not in playing:
                last = windows[number].last(Path.read_text)
                playing[number] = last.file, last.game
            if not from_the_menu:
                file, game = playing[number]
                written.append(f"{game}{move};")
                playing[number] = saved(windows[number], file, written[-1]), written[-1]
        kept = contents(windows[0])
    assert all(any(text.startswith(game) for text in kept) for game in written)
    assert not any(one != other and one.startswith(other) for one in kept for other in kept)


# Stops between finding the save unchanged and writing it, until it is told to go on.
CAUGHT_SAVING = """
autosaves = autosaves.Autosaves("games")
def write():
    print("writing", flush=True)
    input()
    return "start theirs"
autosaves.save(autosaves.last(pathlib.Path.read_text).file, write)
autosaves.flush()
"""


@pytest.mark.parametrize("then", ["goes on", "is killed"])
def test_a_window_stuck_in_mid_save_costs_no_move(data_folder, monkeypatch, then):
    monkeypatch.setattr("archsim.files.data_folder.LOCK_WAIT_S", 0.05)
    autosaves, _ = started()
    file = autosaves.last(Path.read_text).file
    with other_process(data_folder, "-c", CAUGHT_SAVING) as other:
        assert other.stdout.readline() == "writing\n"
        if then == "is killed":
            other.kill()
            other.wait()
        saved(autosaves, file, "start mine")
        saved(autosaves, file, "start mine too")
        other.communicate("\n" if then == "goes on" else None)
    assert contents(autosaves) == (["start mine too", "start theirs"] if then == "goes on" else ["start mine too"])


@pytest.mark.parametrize("error", [UnreadableFile("Cannot read it."), NewerFile("It is newer.")])
def test_a_save_that_is_unreadable_or_newer_keeps_its_name(error):
    autosaves, file = started()
    assert autosaves.last(raising(error)) is None
    assert autosaves.trouble == str(error)
    assert file.path.read_text() == "start"


@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO])
def test_a_save_that_the_system_will_not_open_is_neither_renamed_nor_written_over(monkeypatch, code):
    autosaves, file = started()
    path, real_open = file.path, Path.open
    refuse = raising(OSError(code, "Refused"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda self, *a, **k: refuse() if self == path else real_open(self, *a, **k))
        assert autosaves.last(Path.read_text) is None
        assert autosaves.trouble == f"Cannot read {path}: Refused."
        saved(autosaves, file, "start a")
    assert (path.read_text(), file.path.read_text()) == ("start", "start a")


def test_setting_aside_keeps_those_set_aside_before():
    autosaves, file = started()
    for text in "abc":
        file.path.write_text(text)
        assert autosaves.last(raising(DamagedFile("Damaged."))) is None
    assert (contents(autosaves), contents(autosaves, "*.damaged")) == ([], ["a", "b", "c"])
    assert autosaves.trouble.endswith(".3.damaged.")


def test_a_game_is_saved_again_after_its_folder_was_cleared():
    autosaves, file = started()
    for path in autosaves.folder.iterdir():
        path.unlink()
    autosaves.folder.rmdir()
    saved(autosaves, file, "start a")
    assert (contents(autosaves), autosaves.trouble) == (["start a"], "")
