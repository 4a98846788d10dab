"""Real Dask clusters on loopback."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import nullcontext
from pathlib import Path

import pytest
from bench_runs import posix_only, static, wait_for
from distributed import Client, LocalCluster

from archsim import ArchsimError, InputError, bench, load_bench, stress
from archsim.cli import run
from archsim.lab.bench.plan import BenchPlan
from archsim.lab.design.budget import GameCounts, SearchBudget
from archsim.lab.workers.opening import open_pool
from archsim.lab.workers.pool import Lost
from archsim.lab.workers.user_code import UserCode

pytestmark = posix_only
ON_LOOPBACK = {"n_workers": 1, "host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
RANDOM_BOT = "from archsim.game.bots.simple import RandomBot as Bot\n"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder that only the cluster's worker imports from."""
    return tmp_path_factory.mktemp("installed")


@pytest.fixture(scope="module")
def dask(installed):
    options = {"env": {"ARCHSIM_TEST_CLUSTER": "1"}, "scheduler_kwargs": {"allowed_failures": 0, "dashboard": False}}
    with LocalCluster(threads_per_worker=1, local_directory=str(installed), **options, **ON_LOOPBACK) as cluster:
        yield cluster


@pytest.fixture
def cluster(dask):
    return dask.scheduler_address


def on_worker(dask, function):
    with Client(dask, set_as_default=False) as client:
        client.wait_for_workers(1)
        return next(iter(client.run(function).values()))


def test_an_unreachable_scheduler_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr("archsim.lab.workers.cluster.CONNECT_S", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, but not listening
        with pytest.raises(ArchsimError, match="No Dask scheduler answers"):
            static(tmp_path / "out", 3, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_made_is_not_blamed_on_the_scheduler(tmp_path, cluster):
    (tmp_path / "out").symlink_to(tmp_path / "gone/out")
    with pytest.raises(ArchsimError, match="Cannot write in"):
        static(tmp_path / "out", 3, scheduler=cluster)


def test_the_callers_own_failure_is_not_blamed_on_the_scheduler(cluster):
    def progress(done, total):
        if done:
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        bench(1, engine="static", scheduler=cluster, progress=progress)


def test_a_cluster_plays_the_same_games_with_the_same_scattered_toys(cluster, monkeypatch):
    errors = {"angle": 1, "mass": "5%"}
    here = bench(2, scatter=errors, jobs=1)
    monkeypatch.setattr(BenchPlan, "made_toy", None)  # here, but not there
    there = bench(2, scatter=errors, scheduler=cluster)
    assert (there.rows(), there.costs) == (here.rows(), here.costs)
    assert there.summary()["collapsed"] == 2


@pytest.mark.parametrize(
    "command",
    [
        "stress tilt --toy seven-blocks --vary arch.friction=0.5,0.6",
        "design --want median_pieces=5..9 --free base.mass_g=500..900",
    ],
)
def test_stress_and_design_give_the_same_results_on_a_cluster(dask, capsys, monkeypatch, command):
    few = GameCounts(2, 0)
    budget = SearchBudget(rounds=1, generations=1, screened_a_key=1, first_look=1)
    budget = budget._replace(screening=few, searching=few, shortlisting=few, nudging=few, confirming=few)
    monkeypatch.setattr("archsim.lab.design.run.BUDGET", budget)
    monkeypatch.setattr("archsim.cli.terminal.hide_logs", lambda: None)
    here = run([*command.split(), "--json", "--jobs", "1"]), capsys.readouterr().out
    tasks = dask.scheduler.n_tasks
    assert (run([*command.split(), "--json", "--scheduler", dask.scheduler_address]), capsys.readouterr().out) == here
    assert here[1]
    assert dask.scheduler.n_tasks > tasks


def test_a_worker_with_another_archsim_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("archsim.lab.workers.cluster.our_version", lambda: "archsim 99")
    with pytest.raises(ArchsimError, match=r"has archsim .* It needs archsim 99"):
        stress("tilt", scheduler=cluster)


def test_a_named_bot_is_sent_imported_only_where_it_is_guarded_and_withdrawn(tmp_path, dask, installed, monkeypatch):
    (tmp_path / "shy.py").write_text("import sys\nassert 'import serve' in str(sys.orig_argv)\n" + RANDOM_BOT)
    monkeypatch.chdir(tmp_path)
    copies = []
    options = {"players": "bot:shy:Bot,bot:random", "progress": lambda *_: copies.extend(installed.rglob("shy.py"))}
    there = bench(3, scheduler=dask.scheduler_address, **options)
    assert copies
    assert not list(installed.rglob("shy.py"))
    wait_for(lambda: not dask.scheduler.tasks)
    assert not any("upload" in type(plugin).__name__.lower() for plugin in dask.scheduler.plugins.values())
    assert there.rows() == bench(3, jobs=1, **options).rows()
    assert there.summary()["collapsed"] == 3


KILLED = """
import os, sys
from archsim.lab.workers.opening import open_pool
from archsim.lab.workers.user_code import UserCode
with open_pool(1, sys.argv[1], UserCode("left", __import__, "left", {"left": "left.py"}, 60)) as pool:
    next(pool.map(abs, range(20)))
    os.kill(os.getpid(), 9)
"""


def test_a_run_that_is_killed_leaves_no_file_on_the_cluster(tmp_path, dask, installed):
    def give_up_after(seconds):
        on_worker(dask, lambda: setattr(sys.modules["archsim.lab.workers.cluster_worker"], "ABANDONED_S", seconds))

    on_worker(dask, lambda: bool(__import__("archsim.lab.workers.cluster_worker")))
    give_up_after(0.5)
    (tmp_path / "left.py").write_text("")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    assert (
        subprocess.run([sys.executable, "-c", KILLED, dask.scheduler_address], cwd=tmp_path, env=env).returncode == -9
    )
    wait_for(lambda: not dask.scheduler.tasks and not list(installed.rglob("left.py")))
    give_up_after(30)


@pytest.mark.parametrize(
    ("helper", "theirs", "why"),
    [
        ("absent", None, "No module named 'absent'"),
        ("older", "STRENGTH = 1\n", "another version of older"),
        ("alike", "STRENGTH = 2\r\n", None),
    ],
)
def test_code_runs_only_where_its_modules_are_the_same(tmp_path, dask, installed, monkeypatch, helper, theirs, why):
    (tmp_path / "mine.py").write_text(f"import {helper}\n")
    (tmp_path / f"{helper}.py").write_text("STRENGTH = 2\n")
    if theirs:
        (installed / f"{helper}.py").write_bytes(theirs.encode())
    on_worker(dask, lambda: sys.path.append(str(installed)))
    monkeypatch.syspath_prepend(tmp_path)

    def load(module):
        try:
            __import__(module)
        except ImportError as error:
            raise InputError(str(error)) from None

    code = UserCode("mine", load, "mine", {"mine": str(tmp_path / "mine.py")}, 60)
    if why:
        with pytest.raises(InputError, match=f"Worker .*{why}.*Install"), open_pool(1, dask.scheduler_address, code):
            pytest.fail("the run began")
    else:
        with open_pool(1, dask.scheduler_address, code) as pool:
            assert list(pool.map(lambda _: sys.modules["alike"].STRENGTH, [0])) == [2]


LATE_BOT = """
from archsim.game.bots.simple import RandomBot

class Bot(RandomBot):
    def act(self, view):
        import {used}
        return super().act(view)

def main():
    import only_here
"""


@pytest.mark.parametrize(
    ("used", "why"),
    [("json", None), ("only_here", "No module named 'only_here'"), ("tuned", "another version of tuned")],
)
def test_a_module_that_a_bot_imports_in_mid_game_is_held_to_the_same(tmp_path, dask, installed, monkeypatch, used, why):
    monkeypatch.chdir(tmp_path)
    Path("late.py").write_text(LATE_BOT.format(used=used))
    Path("only_here.py").write_text("")
    Path("tuned.py").write_text("STRENGTH = 2\n")
    (installed / "tuned.py").write_text("STRENGTH = 1\n")
    on_worker(dask, lambda: sys.path.append(str(installed)))
    with pytest.raises(InputError, match=f"Worker .*{why}.*Install") if why else nullcontext():
        report = bench(1, "twitchy", players="bot:late:Bot,bot:random", scheduler=dask.scheduler_address)
        assert report.summary()["collapsed"] == 1


def test_a_bots_package_that_the_workers_lack_is_refused_before_any_game(tmp_path, cluster, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("team").mkdir()
    Path("team/__init__.py").write_text(RANDOM_BOT)
    with pytest.raises(InputError, match=r"Worker .*bot:team:Bot.*No module named 'team'"):
        bench(1, players="bot:team:Bot,bot:random", scheduler=cluster, out="run")
    assert not Path("run").exists()


def test_an_item_that_hangs_or_kills_its_dask_worker_is_lost_and_the_rest_are_done(cluster):
    def work(item):
        if item == "hang":
            threading.Event().wait()
        if item == "kill":  # as a lack of memory might
            assert "ARCHSIM_TEST_CLUSTER" in os.environ
            os.kill(os.getppid(), 9)
            os._exit(9)
        return item

    with open_pool(1, cluster, UserCode("work", bool, None, {}, 0.5)) as pool:
        batches = pool.stream(work, ["kill", "hang", "fine"], 1, lambda item, why: why)
        assert list(batches) == [[Lost()], [Lost(timed_out=True)], ["fine"]]


def test_losing_all_workers_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr("archsim.lab.workers.cluster.RETURN_WAIT_S", 0)
    with LocalCluster(processes=False, threads_per_worker=1, **ON_LOOPBACK) as cluster:

        def progress(done, total):
            if done:
                cluster.scale(0)

        with pytest.raises(ArchsimError, match=r"All workers .* are gone"):
            bench(1000, scheduler=cluster.scheduler_address, progress=progress, out=tmp_path)
    assert load_bench(tmp_path).summary()["games"] > 0


def test_losing_the_scheduler_is_said(tmp_path):
    options = ON_LOOPBACK | {"processes": False, "threads_per_worker": 1, "local_directory": str(tmp_path)}
    serve = f"import distributed; c = distributed.LocalCluster(**{options}); print(c.scheduler_address); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-uc", serve], **pipes) as cluster:
        try:
            with pytest.raises(ArchsimError, match="was lost"), open_pool(1, cluster.stdout.readline().strip()) as pool:
                for _ in pool.stream(abs, range(100_000), 1, None):
                    cluster.kill()
        finally:
            cluster.kill()
