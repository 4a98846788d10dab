"""Does a faster loop name the same losing turn as `fine`, and as often as the plain loop does?

python benchmarks/fidelity.py --toy plastic --games 1000 --cache results
"""

import argparse
import json
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from loops import play

from archsim import load_toy

LOOPS = ("plain", "standard", "fast", "static")


def rows_for(loop, games, options):
    toy = load_toy(options.toy)
    path = options.cache / f"{Path(options.toy).stem}-{loop}.jsonl" if options.cache else None
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path and path.exists() else []
    pool = Parallel(options.jobs, return_as="generator")
    for row in pool(delayed(play)(loop, seed, toy) for seed in range(len(rows), games)):
        rows.append(row)
        if path:
            with path.open("a") as file:
                file.write(json.dumps(row) + "\n")
    return rows[:games]


def agreement(rows, reference):
    """For each game that both have played, 100 if they name the same losing turn, or else 0."""
    pairs = zip(rows, reference, strict=False)
    return np.array([100.0 * ((a["turns"], a["loser"]) == (b["turns"], b["loser"])) for a, b in pairs])


def lengths(rows):
    return np.array([row["pieces_placed"] for row in rows])


def with_interval(values, sign="+"):
    return f"{values.mean():{sign}.1f} ± {1.96 * values.std(ddof=1) / np.sqrt(len(values)):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="classic", help="a bundled toy's name, or a file")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--finer", type=int, default=100, help="games to play with steps four times finer than fine's")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--cache", type=Path, help="keeps finished games; empty it when the physics changes")
    options = parser.parse_args()
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    fine = rows_for("fine", options.games, options)
    played = {loop: rows_for(loop, options.games, options) for loop in LOOPS}
    if options.finer:
        played["finer"] = rows_for("finer", min(options.finer, options.games), options)
    plain = agreement(played["plain"], fine)
    print(f"`fine` places {lengths(fine).mean():.2f} pieces a game.\n")
    print("| Loop | Games | Same losing turn as fine, % | Points against plain | Length against fine, % |")
    print("|---|---|---|---|---|")
    for loop, rows in played.items():
        same, reference = agreement(rows, fine), lengths(fine[: len(rows)])
        longer = 100 * (lengths(rows) - reference) / reference.mean()
        gain = same - plain[: len(rows)]
        print(f"| {loop} | {len(rows)} | {with_interval(same, '')} | {with_interval(gain)} | {with_interval(longer)} |")


if __name__ == "__main__":
    main()
