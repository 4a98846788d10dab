"""Benchmarks in this process or another, and what they leave in their folders."""

import csv
import os
import subprocess
import sys
import time

import pytest

from archsim import bench

GAMES = 200
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


def rows_in(folder):
    return list(csv.DictReader((folder / "games.csv").read_text(encoding="utf-8").splitlines()))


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
