import os
import subprocess
import sys
import time

import psutil
import pytest
from bench_runs import posix_only
from hypothesis import given
from hypothesis import strategies as st

from archsim import ArchsimError, InputError
from archsim.lab.workers.opening import open_pool
from archsim.lab.workers.pool import BATCHES_A_WORKER
from archsim.lab.workers.user_code import UserCode


def why_lost(item, why):
    return "TIMED_OUT" if why.timed_out else "DIED"


def users(timeout_s=60):
    return UserCode("mine", bool, None, {}, timeout_s)


@given(st.lists(st.integers(), max_size=70), st.integers(1, 3), st.integers(1, 5))
def test_results_come_in_order_for_any_workers_and_batches(items, jobs, largest):
    with open_pool(jobs) as pool:
        batches = list(pool.stream(str, items, largest, why_lost))
        assert list(pool.map(str, items)) == [text for batch in batches for text in batch] == list(map(str, items))
    assert all(0 < len(batch) <= largest for batch in batches)


def test_a_stream_runs_only_a_little_ahead_of_its_reader():
    class Watched(list):
        furthest = 0

        def __getitem__(self, part):
            self.furthest = part.stop
            return super().__getitem__(part)

    items = Watched(range(1000))
    with open_pool(2) as pool:
        assert next(pool.stream(abs, items, 1, why_lost)) == [0]
    assert items.furthest == 2 * BATCHES_A_WORKER


def test_what_a_function_raises_is_raised_in_the_caller():
    with pytest.raises(ValueError, match="invalid literal"), open_pool(2) as pool:
        list(pool.map(int, ["1", "one"]))


def test_an_item_that_kills_its_worker_costs_no_other_in_its_batch():
    def work(item):
        return os._exit(9) if item == 5 else item

    with open_pool(2) as pool:
        results = [result for batch in pool.stream(work, range(64), 4, why_lost) for result in batch]
        assert results == [*range(5), "DIED", *range(6, 64)]
        with pytest.raises(ArchsimError, match="its worker died each time"):
            list(pool.map(work, [5]))


@posix_only
def test_a_death_is_seen_though_a_fork_lives_on():
    def work(item):
        if os.fork() == 0:
            time.sleep(60)
        os._exit(9)

    with open_pool(1, user_code=users(20)) as pool:
        assert list(pool.stream(work, [0], 1, why_lost)) == [["DIED"]]


def test_leaving_a_pool_ends_the_work_under_way(tmp_path):
    def work(item):
        if item:
            (tmp_path / str(os.getpid())).touch()
            time.sleep(60)

    with open_pool(2) as pool:
        next(pool.map(work, [0, 1]))
        while not (started := list(tmp_path.iterdir())):
            time.sleep(0.01)
    assert not psutil.pid_exists(int(started[0].name))


def test_a_worker_serves_the_next_run_unless_a_users_code_is_in_either():
    def worker(code=None):
        with open_pool(2, user_code=code) as pool:
            return next(pool.map(lambda _: os.getpid(), [0]))

    ours, guarded = worker(), worker(users())
    assert worker() == ours != guarded
    assert not psutil.pid_exists(guarded)


def test_code_that_cannot_be_pickled_is_refused():
    with pytest.raises(InputError, match="mine cannot be pickled"):
        open_pool(1, user_code=UserCode("mine", bool, (item for item in ()), {}, 1))


HOSTS = """
import io, multiprocessing, os, sys, threading
import joblib
from archsim.lab.workers.opening import open_pool
from archsim.lab.workers.user_code import UserCode

class Widget(io.StringIO):
    def fileno(self):
        return -1

def work(where, code=UserCode("mine", print, "loading", {}, 60)):
    with open_pool(2, user_code=code) as pool:
        (parent,) = pool.map(lambda _: print("noise") or os.getppid(), [0])
    os.write(1, f"{where}: {parent == os.getpid()}\\n".encode())

with joblib.parallel_config(backend="multiprocessing", n_jobs=1):
    work("joblib", None)
with multiprocessing.get_context("fork").Pool(1) as daemon:
    daemon.apply(work, ("daemon", None))
sys.stdout = sys.stderr = Widget()
work("widget")
sys.stdin = sys.stdout = sys.stderr = None
os.close(0)
os.close(2)
work("no streams")
threading.Thread(target=lambda: threading.main_thread().join() or work("last thread")).start()
"""


@posix_only
def test_it_works_inside_other_programs_even_without_a_main_guard(tmp_path):
    (tmp_path / "host.py").write_text(HOSTS)
    (tmp_path / "sitecustomize.py").write_text("import os, sys\nif '-c' in sys.orig_argv: os.write(1, b'banner')")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    done = subprocess.run([sys.executable, tmp_path / "host.py"], env=env, capture_output=True, text=True, timeout=120)
    hosts = ("joblib", "daemon", "widget", "no streams", "last thread")
    assert done.stdout.splitlines() == [f"{host}: True" for host in hosts]
    assert "Traceback" not in done.stderr
