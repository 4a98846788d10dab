"""Two workers against one, memory at ten times the games, and the time to answer --help.

pip install -e ".[benchmarks]" && python benchmarks/scale.py
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

ARCHSIM = [sys.executable, "-m", "archsim"]


def games_per_s(games, jobs):
    command = [*ARCHSIM, "bench", "--games", str(games), "--jobs", str(jobs), "--json"]
    return json.loads(subprocess.check_output(command))["games_per_s"]


def peak_megabytes(games):
    """Of the main process and of the largest worker, and the run's speed."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        command = [*ARCHSIM, "bench", "--games", str(games), "--jobs", "2", "--out", folder, "--json"]
        process = psutil.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        main = worker = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                main = max(main, process.memory_info().rss)
                worker = max(worker, 0, *(child.memory_info().rss for child in process.children()))
            time.sleep(0.25)
        output.seek(0)
        return main / 1e6, worker / 1e6, json.load(output)["games_per_s"]


def help_seconds():
    start = time.perf_counter()
    subprocess.run([*ARCHSIM, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    print(f"archsim --help: {statistics.median(help_seconds() for _ in range(9)):.2f} s")
    one = games_per_s(games, 1)
    for count in (games // 10, games):
        main, worker, two = peak_megabytes(count)
        print(f"{count} games: {main:.0f} MB in the main process, {worker:.0f} MB in a worker")
    print(f"{games} games: {one:.1f} a second on one worker, {two:.1f} on two: {two / one:.2f} times")


if __name__ == "__main__":
    main()
