"""What the commands may replace, and that results are stored whatever becomes of the terminal."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from paths import FIXTURES
from PIL import Image

import archsim
from archsim import InputError
from archsim.cli import run
from archsim.lab.stress.report import STRESS_FOLDER, StressReport

MINE = "[arch]\nfriction = 0.4\n"
RECORD = FIXTURES / "record-v1.json"
TILT = "stress tilt --toy seven-blocks --jobs 1"
DESIGN = "design --want median_pieces=5..9 --free base.mass_g=100..900 --out ."
BENCH = "bench --games 1 --engine static --jobs 1 --out ."
posix = pytest.mark.skipif(os.name != "posix", reason="pipes and descriptors are POSIX")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("simulate --toy mine.toml --record mine.toml", "mine.toml"),
        ("toy --drawing mine.svg", "mine.svg"),
        (f"{TILT} --export mine.gif", "mine.gif"),
        *((f"{TILT} --out .", name) for name in ("stress.json", "stress.csv", "stress-curve.csv", "report.html")),
        *((DESIGN, name) for name in ("design.json", "toy.toml", "report.html")),
        *(
            (BENCH, name)
            for name in ("games.csv", "summary.json", "check.json", "scatter.json", "report.html", ".lock")
        ),
    ],
)
def test_a_persons_file_is_never_replaced(tmp_path, capsys, command, name):
    (tmp_path / name).write_text(MINE)
    assert run(command.split()) == 2
    printed = capsys.readouterr()
    assert f"{name} already exists and is not" in printed.err
    assert printed.out == ""  # refused before the work
    assert held(tmp_path) == {name: MINE.encode()}


@pytest.mark.parametrize(
    "content",
    [
        (FIXTURES / "stress-v1.json").read_text(),
        RECORD.read_text() * 2,
        '{"notes": {"format": "archsim-record"}}',
        '["format", "archsim-record"]',
        "[" * 100_000,
    ],
    ids=["another kind", "a log of two", "nested", "a list", "deep"],
)
def test_a_record_replaces_nothing_that_only_looks_like_one(tmp_path, content):
    (tmp_path / "game.json").write_text(content)
    with pytest.raises(InputError, match="is not an archsim record"):
        archsim.save_record(RECORD, "game.json")
    assert (tmp_path / "game.json").read_text() == content


@pytest.mark.parametrize("content", ["", RECORD.read_text()], ids=["empty", "an older record"])
def test_a_record_replaces_an_empty_file_or_a_record(tmp_path, content):
    (tmp_path / "game.json").write_text(content)
    archsim.save_record(archsim.Game(seed=77).record(), "game.json")
    assert archsim.load_record("game.json").seed == 77


@posix
def test_a_link_does_not_lead_round_the_check(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE)
    (tmp_path / "link.png").symlink_to("mine.toml")
    with pytest.raises(InputError, match="not a picture"):
        archsim.picture("classic", "link.png", size=(16, 16))
    assert (tmp_path / "mine.toml").read_text() == MINE


def test_a_named_picture_is_replaced_and_a_document_is_not(tmp_path):
    Image.new("RGB", (3, 3)).save("photo.png")
    (tmp_path / "thesis.pdf").write_bytes(b"%PDF-1.5\nmy thesis")
    (tmp_path / "logo.svg").write_text('<?xml version="1.0"?>\n<!-- mine -->\n<svg/>')
    for name in ("photo.png", "toy.pdf", "toy.pdf"):
        archsim.picture("classic", name, size=(16, 16))
    archsim.save_drawing("classic", "logo.svg")
    with pytest.raises(InputError, match="not a picture"):
        archsim.picture("classic", "thesis.pdf", size=(16, 16))
    with Image.open("photo.png") as photo:
        assert photo.size == (16, 16)
    assert "classic" in (tmp_path / "logo.svg").read_text(encoding="utf-8")


def test_a_released_result_is_replaced_whole_and_other_files_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(StressReport, "_sections", lambda self: [])
    shutil.copytree(FIXTURES / "stress-v1-folder", tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.txt").write_text("mine")
    for _ in range(2):
        assert run(f"{TILT} --out .".split()) == 0
    assert set(held(tmp_path)) == {"stress.json", "stress.csv", "report.html", "notes.txt"}
    assert list(json.loads((tmp_path / "stress.json").read_text())["tests"]) == ["tilt"]


@pytest.mark.parametrize("name", ["stress.csv", "stress-curve.csv", "report.html"])
def test_a_real_result_does_not_vouch_for_the_files_beside_it(tmp_path, name):
    shutil.copytree(FIXTURES / "stress-v1-folder", tmp_path, dirs_exist_ok=True)
    (tmp_path / name).write_text((tmp_path / "report.html").read_text("utf-8").replace("Stress", "My"), "utf-8")
    with pytest.raises(InputError, match=name):
        STRESS_FOLDER.checked(tmp_path)


def test_a_result_is_stored_before_it_is_printed_and_printed_if_it_cannot_be_stored(tmp_path, monkeypatch, capsys):
    def full_disk(_):
        assert capsys.readouterr().out == ""
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(StressReport, "_sections", lambda self: [])
    monkeypatch.setattr(os, "fsync", full_disk)
    assert run(f"{TILT} --out lab --json".split()) == 1
    printed = capsys.readouterr()
    assert "No space left" in printed.err
    assert json.loads(printed.out)["static_deg"] > 0
    assert held(tmp_path / "lab") == {}


@posix
@pytest.mark.parametrize(("command", "stored"), [(f"{TILT} --out .", "report.html"), ("simulate --record g", "g")])
def test_results_are_stored_when_the_reader_has_gone(tmp_path, command, stored):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "archsim", *command.split()], stdout=writing, stderr=writing)
    os.close(writing)
    assert done.returncode == 0
    assert (tmp_path / stored).stat().st_size


def without_standard_error(*arguments):
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": os.getcwd()}  # noqa: PTH109
    command = ["sh", "-c", 'exec "$@" 2>&-', "sh", sys.executable, *arguments]
    return subprocess.run(command, env=unseen, stdout=subprocess.PIPE, text=True)


@posix
def test_the_window_opens_with_standard_error_closed():
    done = without_standard_error("-c", "from archsim.screen.ui.app import App; App(); print('open')")
    assert done.stdout.endswith("open\n")


@posix
def test_with_standard_error_closed_no_remark_ends_up_among_the_results():
    done = without_standard_error("-m", "archsim", "toy", "--drawing", "toy.svg", "--json")
    assert json.loads(done.stdout)
