"""Two workers against one, memory at ten times the games, and the time to answer --help.

python benchmarks/scale.py [start-up] [copies] [memory] [workers]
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
FAST = ["--accuracy", "fast"]
# The options of each kind of run whose memory is measured, and its games for each one of the first kind.
RUNS = {
    "`fast`, random, `classic`": (FAST, 1),
    "`fast`, careful, `plastic`": ([*FAST, "--toy", "plastic", "--players", "bot:careful,bot:careful"], 0.3),
    "Static, random, `classic`": (["--engine", "static"], 10),
    "Static, random, a new toy for each game": (["--engine", "static", "--scatter", "mass=5%"], 0.5),
}


def games_per_s(games, jobs):
    command = [*ARCHSIM, "bench", *FAST, "--games", str(games), "--jobs", str(jobs), "--json"]
    return json.loads(subprocess.check_output(command))["games_per_s"]


def peak_megabytes(options, games):
    """Of the main process and of the largest worker."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*ARCHSIM, "bench", *options, "--games", str(games), "--jobs", "2", "--out", folder, "--json"]
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        main = worker = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                main = max(main, process.memory_info().rss)
                worker = max(worker, 0, *(child.memory_info().rss for child in process.children(recursive=True)))
            time.sleep(0.1)
    if process.returncode or not worker:
        raise SystemExit(f"This run failed, or no worker was seen in it: {' '.join(command)}")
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
    print("| Run | Games | A worker's peak, MB | The main process's peak, MB |\n|---|---|---|---|")
    for name, (options, times) in RUNS.items():
        fewer = max(round(times * games / 8), 2)
        for count in (fewer, 10 * fewer):
            main, worker = peak_megabytes(options, count)
            print(f"| {name} | {count:,} | {worker:.0f} | {main:.0f} |", flush=True)


def workers(games, rounds=2):
    """In turns, because a shared machine's speed drifts from one minute to the next."""
    rates = [(games_per_s(games, 1), games_per_s(games, 2)) for _ in range(rounds)]
    one, two = (statistics.harmonic_mean(column) for column in zip(*rates, strict=True))
    each = ", ".join(f"{b / a:.2f}" for a, b in rates)
    print(f"{games} games: {one:.1f} a second on one worker, {two:.1f} on two: {two / one:.2f} times ({each})")


def main():
    parts = {"start-up": start_up, "copies": copies, "memory": memory, "workers": workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--games", type=int, default=2400, help="about a minute's worth on one worker")
    options = parser.parse_args()
    for part in options.parts:
        parts[part](options.games)


if __name__ == "__main__":
    main()
