import json
import os
import subprocess
import sys

import pytest
from bench_runs import posix_only, rows_in, static
from paths import ROOT, SUPPORT

from archsim import InputError, bench
from archsim.cli import run
from archsim.lab.bench.rows import values_of

IMPORT_PATH = os.pathsep.join([str(ROOT), str(SUPPORT)])


def test_rows_are_the_same_for_any_number_of_workers(tmp_path):
    for jobs in (1, 3):
        bench(4, players="bot:random,bot:careful", jobs=jobs, out=tmp_path / str(jobs))
    assert rows_in(tmp_path / "1") == rows_in(tmp_path / "3")


@posix_only
def test_a_dead_worker_changes_no_row(tmp_path, monkeypatch):
    flag, players = tmp_path / "flag", "bot:own_bots:KillsItsWorkerOnce,bot:random"
    monkeypatch.setenv("KILL_FLAG", str(flag))
    flag.touch()
    report = bench(8, engine="static", players=players, jobs=2)
    assert not flag.exists()
    assert report.rows() == [values_of(row) for row in report.plan.play(range(8))]


@posix_only
@pytest.mark.filterwarnings("ignore:1 of 2 games broke off")
def test_a_game_that_always_kills_its_worker_is_a_marked_row(tmp_path):
    _, written = static(tmp_path, 2, players="bot:own_bots:KillsItsWorker,bot:random", seed=3)
    first, second = written.decode().splitlines()[1:]
    assert ",3,error,false,," in first  # and nobody is blamed
    assert ",4,collapse," in second


@pytest.mark.parametrize(("bot", "reason"), [("NeverReturns", "timed out"), ("Interrupts", "KeyboardInterrupt")])
def test_a_bot_cannot_hang_or_end_a_run(bot, reason):
    players = f"bot:own_bots:{bot},bot:random"
    first, second = bench(2, players=players, engine="static", jobs=1, game_timeout_s=1).rows()
    assert (first["status"], second["status"]) == ("error", "collapse")
    assert reason in first["reason"]
    assert (first["loser"], first["loser_name"]) == (0, f"bot:own_bots:{bot}")


def test_no_kind_of_print_spoils_json(tmp_path):
    (tmp_path / "loud.py").write_text(
        "import atexit, os, sys\n"
        "atexit.register(print, 'bye')\n"
        "os.write(1, b'banner')\n"
        "print('hello', file=sys.__stdout__)\n"
        "class Bot:\n"
        "    def act(self, view):\n"
        "        os.write(1, b'hm')\n"
        "        os._exit(0)\n"
    )
    command = [sys.executable, "-m", "archsim", "bench", "--games", "1", "--jobs", "1", "--json"]
    command += ["--players", "bot:loud:Bot,bot:random"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": IMPORT_PATH}, capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["errors"]) == (1, 1)
    assert b"Every game ended in an error" in done.stderr


def test_built_in_bots_time_out_too(capsys):
    assert run(["bench", "--games", "1", "--jobs", "1", "--accuracy", "fine", "--game-timeout", "0.001"]) == 1
    assert "timed out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "why"),
    [("os._exit(0)", "ends its process"), ("time.sleep(99)", "outlasts"), ("raise KeyboardInterrupt", "raises")],
)
def test_a_module_that_breaks_on_import_is_refused_before_the_run(tmp_path, monkeypatch, code, why):
    (tmp_path / "broken.py").write_text(f"import os, time\nassert os.getpid() != {os.getpid()}\n{code}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("archsim.lab.workers.supervisor.DEATHS_ALLOWED", 1)
    with pytest.raises(InputError, match=f"Cannot load bot:broken:Bot: the import {why}"):
        bench(1, players="bot:broken:Bot,bot:random", out="run", game_timeout_s=0.2 if why == "outlasts" else 60)
    assert not (tmp_path / "run").exists()
