import subprocess
import sys

WATCHER = """
import os, sys
from archsim.lab.workers import _die_with
os.getppid = lambda: int(sys.argv[1])  # as on Windows
print(flush=True)
_die_with(int(sys.argv[1]))
"""


def test_a_worker_dies_with_its_parent_though_getppid_never_changes():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        worker = subprocess.Popen([sys.executable, "-c", WATCHER, str(parent.pid)], stdout=subprocess.PIPE)
        try:
            assert worker.stdout.readline()
            assert worker.poll() is None
            parent.kill()
            assert worker.wait(timeout=30) == 1
        finally:
            worker.kill()
            worker.communicate()
