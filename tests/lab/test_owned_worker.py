import threading
import time

from archsim.lab.workers.processes import OwnedWorker


def test_a_worker_that_is_killed_just_as_it_is_given_work_leaves_no_traceback(monkeypatch):
    failures = []
    monkeypatch.setattr(threading, "excepthook", failures.append)
    for _ in range(2):
        worker = OwnedWorker()
        worker.submit(abs, 1).result()
        worker.submit(time.sleep, 5)
        worker.kill()
    assert failures == []
