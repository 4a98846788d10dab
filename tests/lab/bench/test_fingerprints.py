import os
import subprocess
import sys
from pathlib import Path

import pytest
from bench_runs import contents, static
from paths import ROOT

from archsim import ArchsimError, InputError
from archsim.game.players import bots_only, parse_players
from archsim.lab.bench.fingerprints import fingerprints

BOT = """
class Bot:
    def act(self, view):
        from aide_of_mine import choose
        return choose(view.legal_actions())
"""
AIDE = """
import pathlib, numpy
def choose(actions):
    return actions[int(pathlib.Path("choice.txt").read_text())]
"""
SCRIPT = """
import dataclasses, random, re, numpy as np
WEIGHTS, NAMES = np.array([1.0, 2.0]), {"left", "right", "middle"}
def helper(view):
    import aide_of_mine
    return WEIGHTS[0] > 0.5 and NAMES
@dataclasses.dataclass
class Bot:
    patience: int
    def __post_init__(self):
        self.rng, self.me, self.pattern = random.Random(), self, re.compile("a+")
    @staticmethod
    def limit():
        return 7
    def act(self, view):
        return [helper(view) for _ in range(self.limit())]
bot = Bot(3)
games = 100
"""
PLAYERS = "bot:bot_of_mine:Bot,bot:random"


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"bot_of_mine.py": BOT, "aide_of_mine.py": AIDE, "choice.txt": "0", "other.py": ""}.items():
        Path(name).write_text(text)


def test_a_run_carries_on_until_its_bot_or_a_module_or_a_file_that_it_uses_is_changed():
    folder = Path("run")
    static(folder, 4, players=PLAYERS)
    Path("other.py").write_text("unrelated = True")
    assert static(folder, 6, players=PLAYERS)[0].played == 2
    before = contents(folder)
    for name, added, words in (
        ("bot_of_mine.py", "# tuned", r"Your own bot has changed.*\(see bot_of_mine\)"),
        ("aide_of_mine.py", "# tuned", r"Your own bot has changed.*\(see aide_of_mine\)"),
        ("choice.txt", None, "now ends differently"),
    ):
        text = Path(name).read_text()
        Path(name).write_text(text + added if added else "-1")
        with pytest.raises(InputError, match=words):
            static(folder, 8, players=PLAYERS)
        assert contents(folder) == before
        Path(name).write_text(text)
    assert "bot_of_mine" not in sys.modules


def test_a_worker_that_starts_after_an_edit_in_mid_run_plays_no_game():
    edits_itself_and_dies = "import os\ndef choose(actions):\n    open(__file__, 'w').close()\n    os._exit(1)"
    Path("aide_of_mine.py").write_text(edits_itself_and_dies)
    with pytest.raises(ArchsimError, match="changed during the run"):
        static(Path("run"), 2, players=PLAYERS)
    assert not Path("run/games.csv").exists()


def test_a_bot_with_random_numbers_of_its_own_is_carried_on():
    Path("aide_of_mine.py").write_text("from random import choice as choose")
    static(Path("run"), 8, players=PLAYERS)
    assert static(Path("run"), 9, players=PLAYERS)[0].played == 1


def fingerprint_of(script):
    names = {"__name__": "__main__"}
    exec(script, names)
    seats = bots_only([names["bot"], "bot:random"])
    return fingerprints(parse_players(seats), seats)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Bot(3)", "Bot(4)"),
        ("2.0]", "2.5]"),
        ("> 0.5", "> 0.6"),
        ("> 0.5", "< 0.5"),
        ("return 7", "return 8"),
        ("a+", "b+"),
    ],
)
def test_a_bot_in_a_script_is_known_by_its_code_its_data_and_what_they_use(old, new):
    assert fingerprint_of(SCRIPT) != fingerprint_of(SCRIPT.replace(old, new))


def test_the_rest_of_a_script_may_change_but_not_a_module_that_its_bot_imports():
    before = fingerprint_of(SCRIPT)
    assert fingerprint_of("# A new first line.\n" + SCRIPT.replace("games = 100", "games = 200")) == before
    Path("aide_of_mine.py").write_text("")
    assert fingerprint_of(SCRIPT) != before


def test_a_scripts_bot_has_the_same_fingerprint_in_another_process():
    ending = "from archsim.lab.bench.fingerprints import fingerprints; print(fingerprints(['bot:a:Bot'], [bot]))"
    environments = (os.environ | {"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": seed} for seed in "12")
    one, other = (subprocess.check_output([sys.executable, "-c", SCRIPT + ending], env=env) for env in environments)
    assert one == other
    assert b"aide_of_mine" in one
