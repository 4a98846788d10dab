"""Two workers against one, memory at ten times the games, and the time to answer --help.

pip install -e ".[benchmarks]" && python benchmarks/scale.py [start-up] [copies] [memory] [workers]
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
    """Of the main process and of the largest worker."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*ARCHSIM, "bench", "--games", str(games), "--jobs", "2", "--out", folder, "--json"]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        main = worker = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                main = max(main, process.memory_info().rss)
                worker = max(worker, 0, *(child.memory_info().rss for child in process.children()))
            time.sleep(0.25)
        return main / 1e6, worker / 1e6


def help_seconds():
    start = time.perf_counter()
    subprocess.run([*ARCHSIM, "--help"], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def start_up(_):
    print(f"archsim --help: {statistics.median(help_seconds() for _ in range(9)):.2f} s")


def copies(_):
    """Through one long game, by the pieces on the arch."""
    from archsim import Game

    for accuracy in ("standard", "fine"):
        game, spent = Game(players="bot:careful,bot:careful", seed=1, accuracy=accuracy), {}
        while game.play_one():
            start = time.perf_counter()
            game.copy()
            spent.setdefault(len(game.world.owners) // 10 * 10, []).append(1000 * (time.perf_counter() - start))
        each = ", ".join(f"{statistics.median(ms):.1f} ms from {pieces} pieces" for pieces, ms in spent.items())
        print(f"Game.copy() at {accuracy}: {each}")


def memory(games):
    for count in (games // 8, games // 8 * 10):
        main, worker = peak_megabytes(count)
        print(f"{count} games: {main:.0f} MB in the main process, {worker:.0f} MB in a worker")


def workers(games, rounds=2):
    """In turns, because a shared machine's speed drifts from one minute to the next."""
    rates = [(games_per_s(games, 1), games_per_s(games, 2)) for _ in range(rounds)]
    one, two = (statistics.harmonic_mean(column) for column in zip(*rates, strict=True))
    each = ", ".join(f"{b / a:.2f}" for a, b in rates)
    print(f"{games} games: {one:.1f} a second on one worker, {two:.1f} on two: {two / one:.2f} times ({each})")


def main():
    parts = {"start-up": start_up, "copies": copies, "memory": memory, "workers": workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", type=int, default=2400, help="about a minute's worth on one worker")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options.games)


if __name__ == "__main__":
    main()
