import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from bench_runs import posix_only

from archsim.lab.workers.process import WorkerDied, WorkerProcess

WATCHER = """
import os, subprocess, sys
from archsim.lab.workers.serving import die_with
os.getppid = lambda: int(sys.argv[1])  # as on Windows
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
print(flush=True)
die_with(int(sys.argv[1]))
"""
OWNER = """
from archsim.lab.workers.process import WorkerProcess
bot = "import itertools, os; os.system('sleep 60 &'); print(os.getpid(), flush=True); sum(itertools.repeat(0))"
WorkerProcess({}, None).call(exec, bot)
"""


@posix_only
def test_a_worker_that_holds_the_interpreter_lock_dies_with_its_owner_and_so_does_its_program():
    with subprocess.Popen([sys.executable, "-c", OWNER], stderr=subprocess.PIPE) as owner:
        worker = int(owner.stderr.readline())
        owner.kill()
        try:
            owner.communicate(timeout=30)  # ends only once all who share the pipe are gone
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            raise


def test_a_worker_dies_with_its_parent_though_getppid_never_changes():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        worker = subprocess.Popen([sys.executable, "-c", WATCHER, str(parent.pid)], stdout=subprocess.PIPE)
        try:
            assert worker.stdout.readline()
            assert worker.poll() is None
            parent.kill()
            worker.communicate(timeout=30)  # ends only once its child is gone too
            assert worker.returncode == 1
        finally:
            worker.kill()
            worker.communicate()


@pytest.mark.parametrize("after_s", [0, 0.3])
def test_a_worker_that_is_killed_as_it_starts_or_works_leaves_no_traceback(capfd, after_s):
    worker = WorkerProcess({}, None)
    threading.Timer(after_s, worker.kill).start()
    with pytest.raises(WorkerDied):
        worker.call(time.sleep, 60)
    assert capfd.readouterr().err == ""
