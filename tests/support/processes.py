"""A second Python process that keeps its saves where this test does."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager

# Only Linux lets the environment move the data folder, so it is moved before the program starts.
_START = """
import pathlib, runpy, sys
from archsim.files import autosaves, data_folder
folder, how, program, *arguments = sys.argv[1:]
data_folder.user_data_path = lambda *_, **__: pathlib.Path(folder)
sys.argv = [program, *arguments]
runpy.run_module(program, run_name="__main__") if how == "-m" else exec(program)
"""


@contextmanager
def other_process(data_folder, *arguments):
    """The arguments are Python's: -m and a module, or -c and code, and then the program's own."""
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-c", _START, str(data_folder), *arguments]
    with subprocess.Popen(command, env=unseen, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, process):
    for _ in range(1200):
        if condition():
            return
        assert process.poll() is None, "the process ended first"
        time.sleep(0.05)
    raise AssertionError("the process never got there")
