"""Real processes, real signals and a real Dask cluster on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time

import pytest
from paths import SUPPORT

from archsim import ArchsimError, InputError, bench

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")
GAMES = 600
ENVIRONMENT = os.environ | {"PYTHONPATH": str(SUPPORT)}


def start(folder, games=GAMES, **options):
    command = [sys.executable, "-m", "archsim", "bench", "--engine", "static", "--jobs", "2"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [*command, "--games", str(games), "--out", folder], start_new_session=True, **pipes, **options
    )


def static(folder, games=GAMES, **options):
    report = bench(games, engine="static", out=folder, **{"jobs": 1} | options)
    return report, (folder / "games.csv").read_bytes()


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return static(tmp_path_factory.mktemp("unbroken"))[1]


@pytest.mark.parametrize(("kill", "sent", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)])
def test_a_run_that_is_stopped_carries_on(tmp_path, unbroken, kill, sent, status):
    process = start(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler))
    wait_for((tmp_path / "games.csv").exists)
    getattr(os, kill)(process.pid, getattr(signal, sent))
    _, errors = process.communicate(timeout=60)  # ends only once the workers are gone too
    assert process.returncode == status
    assert "Traceback" not in errors
    report, written = static(tmp_path)
    assert report.played > 0
    assert written == unbroken


def test_a_run_that_fills_the_disk_carries_on(tmp_path, unbroken):
    import resource

    process = start(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)))
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "Cannot write" in errors
    assert "Traceback" not in errors
    assert (tmp_path / "games.csv").stat().st_size == 20_000
    assert static(tmp_path)[1] == unbroken


def test_more_games_extend_a_run_and_fewer_are_refused(tmp_path, unbroken):
    static(tmp_path, GAMES - 50)
    report, written = static(tmp_path)
    assert (report.played, written) == (50, unbroken)
    with pytest.raises(InputError, match=f"already holds {GAMES} games"):
        static(tmp_path, 10)


def test_a_dead_worker_changes_no_row(tmp_path, monkeypatch):
    flag = tmp_path / "flag"
    command = [sys.executable, "-m", "archsim", "bench", "--games", "8", "--engine", "static", "--jobs", "2"]
    command += ["--players", "bot:own_bots:KillsItsWorkerOnce,bot:random", "--out"]
    flag.touch()
    for name in ("broken", "whole"):
        subprocess.run(
            [*command, tmp_path / name], env=ENVIRONMENT | {"KILL_FLAG": str(flag)}, check=True, capture_output=True
        )
        assert not flag.exists()
    assert (tmp_path / "broken/games.csv").read_bytes() == (tmp_path / "whole/games.csv").read_bytes()


def test_a_game_that_always_kills_its_worker_is_a_marked_row(tmp_path):
    _, written = static(tmp_path, 2, players="bot:own_bots:KillsItsWorker,bot:random", jobs=2, seed=3)
    first, second = written.decode().splitlines()[1:]
    assert ",3,error," in first
    assert ",4,collapse," in second


def test_another_runs_folder_is_refused_and_left_untouched(tmp_path):
    static(tmp_path, 3)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="different seed"):
        static(tmp_path, 3, seed=1)
    assert contents(tmp_path) == before


def test_a_strangers_csv_is_refused_and_left_untouched(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(InputError, match="from something else"):
        static(tmp_path, 3)
    assert contents(tmp_path) == {"games.csv": b"mine"}


def test_an_edited_row_is_named_and_left_untouched(tmp_path):
    _, written = static(tmp_path, 3)
    (tmp_path / "games.csv").write_bytes(written.replace(b"\n1,", b"\n7,"))
    before = contents(tmp_path)
    with pytest.raises(InputError, match="line 3"):
        static(tmp_path, 5)
    assert contents(tmp_path) == before


def test_a_folder_in_use_is_refused(tmp_path):
    with start(tmp_path, 1_000_000) as process:
        try:
            wait_for((tmp_path / "games.csv").exists)
            with pytest.raises(InputError, match="in use"):
                static(tmp_path, 1_000_000)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(ArchsimError, match="No Dask scheduler answers"):
            static(tmp_path / "out", 3, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not (tmp_path / "out").exists()


def test_a_cluster_gives_the_same_rows_with_a_users_bot(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port), *local],
        ["worker", address, "--nworkers", "2", "--nthreads", "1", *local],
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": tmp_path, "start_new_session": True}
    cluster = [subprocess.Popen([*dask, *command], **quiet) for command in commands]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(listening)
        for name, options in (("cluster", {"scheduler": address}), ("here", {"jobs": 1})):
            report = bench(8, players="bot:own_bots:First,bot:random", out=tmp_path / name, **options)
            assert report.summary()["collapsed"] == 8
    finally:
        for process in cluster:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
    assert (tmp_path / "cluster/games.csv").read_bytes() == (tmp_path / "here/games.csv").read_bytes()
