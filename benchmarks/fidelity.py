"""Does a faster loop name the same losing turn as `fine`, and as often as the plain loop does?

python benchmarks/fidelity.py --games 1000 --cache results
"""

import argparse
import json
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from loops import play

LOOPS = ("fine", "plain", "standard", "fast", "static")


def rows_for(loop, games, cache, jobs):
    path = cache / f"{loop}.jsonl" if cache else None
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path and path.exists() else []
    for row in Parallel(jobs, return_as="generator")(delayed(play)(loop, seed) for seed in range(len(rows), games)):
        rows.append(row)
        if path:
            with path.open("a") as file:
                file.write(json.dumps(row) + "\n")
    return rows[:games]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--cache", type=Path, help="keeps finished games; empty it when the physics changes")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    played = {loop: rows_for(loop, options.games, options.cache, options.jobs) for loop in LOOPS}
    same, lengths = {}, {}
    for loop, rows in played.items():
        pairs = zip(rows, played["fine"], strict=True)
        same[loop] = np.array([(a["turns"], a["loser"]) == (b["turns"], b["loser"]) for a, b in pairs], dtype=float)
        lengths[loop] = np.array([row["pieces_placed"] for row in rows])

    def with_interval(values):
        return f"{values.mean():+.1f} ± {1.96 * values.std(ddof=1) / np.sqrt(len(values)):.1f}"

    print("| Loop | Same losing turn as fine | Points against plain | Mean pieces | Against fine, % |")
    print("|---|---|---|---|---|")
    for loop in LOOPS:
        longer = 100 * (lengths[loop] - lengths["fine"]) / lengths["fine"].mean()
        print(
            f"| {loop} | {same[loop].mean():.1%} | {with_interval(100 * (same[loop] - same['plain']))} "
            f"| {lengths[loop].mean():.2f} | {with_interval(longer)} |"
        )


if __name__ == "__main__":
    main()
