"""A real Dask cluster on loopback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from bench_runs import posix_only, static, wait_for

from archsim import ArchsimError, bench, load_bench
from archsim.lab.bench.plan import BenchPlan

pytestmark = posix_only


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(ArchsimError, match="No Dask scheduler answers"):
            static(tmp_path / "out", 3, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not (tmp_path / "out").exists()


@contextmanager
def one_thread_cluster(folder, *worker_options):
    """Its address, and its scheduler's and worker's processes."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port), *local],
        ["worker", address, "--nthreads", "1", *worker_options, *local],
    ]
    env = os.environ | {"ARCHSIM_TEST_CLUSTER": "1", "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
    processes = [subprocess.Popen([*dask, *command], cwd=folder, env=env, **quiet) for command in commands]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(listening)
        yield address, *processes
    finally:
        for process in processes:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with one_thread_cluster(tmp_path_factory.mktemp("dask")) as (address, _, _):
        yield address


def test_a_cluster_gives_the_same_rows_with_a_users_bot(tmp_path, cluster):
    for name, options in (("cluster", {"scheduler": cluster}), ("here", {"jobs": 1})):
        report = bench(8, players="bot:own_bots:First,bot:random", out=tmp_path / name, **options)
        assert report.summary()["collapsed"] == 8
    assert (tmp_path / "cluster/games.csv").read_bytes() == (tmp_path / "here/games.csv").read_bytes()


def test_a_folder_that_cannot_be_made_is_not_blamed_on_the_scheduler(tmp_path, cluster):
    (tmp_path / "out").symlink_to(tmp_path / "gone/out")
    with pytest.raises(ArchsimError, match="Cannot write in"):
        static(tmp_path / "out", 3, scheduler=cluster)


def test_the_callers_own_failure_is_not_blamed_on_the_scheduler(cluster):
    def progress(done, total):
        if done:
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        bench(2, engine="static", scheduler=cluster, progress=progress)


def test_a_cluster_of_one_thread_plays_the_games(cluster, monkeypatch):
    monkeypatch.setattr(BenchPlan, "play", None)  # here, but not there
    assert bench(2, scheduler=cluster).summary()["collapsed"] == 2


@pytest.mark.parametrize(("bot", "reason"), [("NeverReturns", "timed out"), ("KillsItsDaskWorker", "worker died")])
def test_a_game_that_hangs_or_kills_a_worker_is_a_marked_row(cluster, bot, reason):
    first, second = bench(2, players=f"bot:own_bots:{bot},bot:random", scheduler=cluster, game_timeout_s=2).rows()
    assert (first["status"], second["status"]) == ("error", "collapse")
    assert reason in first["reason"]


@pytest.mark.parametrize(("lost", "words"), [(1, "All workers .* are gone"), (0, "was lost")])
def test_losing_all_workers_or_the_scheduler_is_said(tmp_path, monkeypatch, lost, words):
    monkeypatch.setattr("archsim.lab.bench.cluster.RETURN_WAIT_S", 0)
    with one_thread_cluster(tmp_path, "--no-nanny") as (address, *processes):

        def progress(done, total):
            if done:
                processes[lost].kill()

        with pytest.raises(ArchsimError, match=words):
            static(tmp_path / "out", 100_000, scheduler=address, progress=progress)
    assert load_bench(tmp_path / "out").summary()["games"] > 0


def test_a_named_bot_is_sent_but_imported_only_where_it_is_guarded(tmp_path, cluster, monkeypatch):
    (tmp_path / "shy.py").write_text(
        "import sys\nassert 'LokyProcess' in str(sys.orig_argv)\nfrom archsim.game.bots.simple import RandomBot as Bot"
    )
    monkeypatch.chdir(tmp_path)
    assert bench(1, players="bot:shy:Bot,bot:random", scheduler=cluster).summary()["collapsed"] == 1


def test_a_cluster_makes_the_same_scattered_toys(cluster):
    errors = {"angle": 1, "mass": "5%"}
    there, here = bench(2, scatter=errors, scheduler=cluster), bench(2, scatter=errors, jobs=1)
    assert (there.rows(), there.costs) == (here.rows(), here.costs)
