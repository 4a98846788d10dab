import os
import signal
import subprocess
import sys

from bench_runs import posix_only

WATCHER = """
import os, subprocess, sys
from archsim.lab.workers.processes import _die_with
os.getppid = lambda: int(sys.argv[1])  # as on Windows
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
print(flush=True)
_die_with(int(sys.argv[1]))
"""
OWNER = """
from archsim.lab.workers.processes import OwnedWorker
bot = "import itertools, os; os.system('sleep 60 &'); print(os.getpid(), flush=True); sum(itertools.repeat(0))"
worker = OwnedWorker()
worker.submit(exec, bot).result()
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
