"""How long two stress runs take, here and in an older checkout, in turns.

python benchmarks/stress_speed.py OLDER_CHECKOUT TRACE
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]


def seconds(checkout, arguments):
    start = time.perf_counter()
    env = os.environ | {"PYTHONPATH": str(checkout)}
    command = [sys.executable, "-m", "archsim", "stress", *arguments]
    subprocess.run(command, cwd=checkout, env=env, capture_output=True, check=True)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", type=Path)
    parser.add_argument("trace", type=Path, help="such as El Centro 1940, north to south, with its unit")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    record = ["shake", "--toy", "oppenheim", "--trace", str(given.trace.resolve())]
    print("| Run | Older, s | This, s | Ratio |\n|---|---|---|---|")
    for name, arguments in {"The coarse pass": [], "The trace on oppenheim": record}.items():
        rounds = [[seconds(each, arguments) for each in (given.older.resolve(), ROOT)] for _ in range(given.rounds)]
        older, this = map(median, zip(*rounds, strict=True))
        print(f"| {name} | {older:.1f} | {this:.1f} | {this / older:.2f} |")


if __name__ == "__main__":
    main()
