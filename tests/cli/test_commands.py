import json
import os
import re
import subprocess
import sys
import tomllib

import pytest
from paths import ROOT

import archsim
from archsim.cli import run

GAME_KEYS = {"seed", "status", "collapsed", "loser", "turns", "pieces_placed", "spills", "cause"}


def json_of(capsys, *arguments, status=0):
    assert run([*map(str, arguments), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_replay_reports_what_simulate_did(capsys, tmp_path):
    played = json_of(capsys, "simulate", "--seed", 3, "--record", tmp_path / "game.json")
    assert played.keys() >= GAME_KEYS
    assert json_of(capsys, "replay", tmp_path / "game.json") == played
    assert json_of(capsys, "replay", tmp_path / "game.json", "--check") == played | {"same": True, "difference": None}


def test_a_check_that_differs_says_where_and_exits_with_1(capsys, tmp_path):
    path = tmp_path / "game.json"
    json_of(capsys, "simulate", "--seed", 3, "--record", path)
    data = json.loads(path.read_text())
    step = next(number for number, step in enumerate(data["steps"]) if number and "poses" in step)
    data["steps"][step]["poses"]["base"][0] += 0.5
    path.write_text(json.dumps(data))
    assert json_of(capsys, "replay", path, "--check", status=1)["difference"]["step"] == step


def test_a_fall_during_set_up_is_a_result(capsys):
    result = json_of(capsys, "simulate", "--set", "arch.friction=0.1")
    assert (result["status"], result["loser"], result["cause"]) == ("setup_fall", None, "slide")


def test_toy_prints_every_key(capsys):
    assert run(["toy", "--set", "arch.friction=0.4"]) == 0
    assert archsim.Toy(**tomllib.loads(capsys.readouterr().out)) == archsim.load_toy(changes={"arch.friction": 0.4})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --players bot:carful,bot:random", "Did you mean bot:careful?"),
        ("simulate --players Ann,Ben", "people play in the window"),
        ("simulate --players ,", "has no name"),
        ("simulate --first 2", "seats are 0 to 1"),
        ("simulate --seed -1", "seed"),
        ("simulate --accuracy fin", "Did you mean fine?"),
        ("simulate --set arch.frction=1", "Did you mean friction?"),
        ("simulate --set arch.friction", "KEY=VALUE"),
        ("simulate --set arch.solid=true", "stress tests only"),
        ("simulate --toy missing.toml", "Cannot read missing.toml"),
        ("simulate --seed x", "--seed"),
        ("replay pyproject.toml", "not an archsim record"),
    ],
)
def test_bad_input_names_its_cause_and_exits_with_2(capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(ROOT)
    assert run([*arguments.split(), "--json"]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert printed.out == ""


def test_a_file_name_cannot_steer_the_terminal(capsys):
    assert run(["replay", "\x1b[2Jgone"]) == 2
    assert "\x1b" not in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux runs without a display")
def test_without_a_display_bots_play_in_the_terminal():
    blind = {k: v for k, v in os.environ.items() if not re.search("DISPLAY|SDL_VIDEO|XDG_RUNTIME", k)}
    done = subprocess.run([sys.executable, "-m", "archsim", "--seed", "3"], env=blind, capture_output=True, text=True)
    assert done.returncode == 0
    assert "no display" in done.stderr
    assert " loses after " in done.stdout.splitlines()[-1]


def test_help_and_import_load_no_heavy_library():
    code = "import sys, archsim.cli as c; c.run(['--help']); print({'numpy', 'pygame', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_playing_without_a_window_loads_nothing_that_draws():
    code = "import sys, archsim; archsim.Game(seed=3).play(); print({'pygame', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("name", archsim.__all__)
def test_every_export_loads_and_is_in_the_manual(name):
    assert getattr(archsim, name) is not None
    assert any(re.search(rf"`{name}\b", page.read_text(encoding="utf-8")) for page in ROOT.glob("docs/*.md"))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tournament.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(example, {})
    assert capsys.readouterr().out
