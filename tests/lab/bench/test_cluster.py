"""A real Dask cluster on loopback."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from bench_runs import posix_only, static, wait_for
from paths import FIXTURES

from archsim import ArchsimError, bench, load_bench
from archsim.lab.bench.cluster import ClusterPool

pytestmark = posix_only


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(ArchsimError, match="No Dask scheduler answers"):
            static(tmp_path / "out", 3, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not (tmp_path / "out").exists()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [
        ["scheduler", "--port", str(port), *local],
        ["worker", address, "--nworkers", "2", "--nthreads", "1", *local],
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
    processes = [
        subprocess.Popen([*dask, *command], cwd=tmp_path_factory.mktemp("dask"), **quiet) for command in commands
    ]

    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(listening)
        yield address
    finally:
        for process in processes:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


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


def test_a_connection_that_breaks_during_the_games_is_a_lost_scheduler():
    def broken():
        raise ConnectionResetError

    pool = ClusterPool(1, broken, KeyError, "ADDRESS")
    with pytest.raises(ArchsimError, match="scheduler at ADDRESS was lost"):
        next(pool.rows(load_bench(FIXTURES / "bench-v1").plan, 0, 1))
