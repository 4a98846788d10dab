"""Does a faster loop name the same losing turn as `fine`, and as often as the plain loop does?

python benchmarks/fidelity.py --toy plastic --cache results

The default seeds are kept for judging. Tune on others, such as those from `--first-seed 0`.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from loops import play

from archsim import load_toy

LOOPS = ("standard", "fast", "static", "finer")  # `finer` takes steps four times finer than fine's


def rows_for(loop, games, options):
    toy, first = load_toy(options.toy), options.first_seed
    path = options.cache / f"{Path(options.toy).stem}-{loop}-{first}.jsonl" if options.cache else None
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path and path.exists() else []
    if [row["seed"] for row in rows] != list(range(first, first + len(rows))):
        raise SystemExit(f"{path} does not hold the games from seed {first} in order.")
    pool = Parallel(options.jobs, return_as="generator")
    for row in pool(delayed(play)(loop, first + game, toy) for game in range(len(rows), games)):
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


def spills(rows):
    return np.array([row["spills"] for row in rows])


def with_interval(values, style="+.1f"):
    half_width = 1.96 * values.std(ddof=1) / np.sqrt(len(values))
    return f"{values.mean():{style}} ± {half_width:{style.lstrip('+')}}"


def table_row(loop, rows, fine, plain):
    """Each figure of `fine` and of the plain loop is from the same games as this loop's."""
    fine = fine[: len(rows)]
    same = agreement(rows, fine)
    cells = (
        with_interval(same, ".1f"),
        with_interval(same - agreement(plain, fine)),
        with_interval(100 * (lengths(rows) - lengths(fine)) / lengths(fine).mean()),
        *(with_interval(spills(games), ".3f") for games in (rows, fine)),
    )
    return f"| {loop} | {len(rows)} | {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="classic", help="a bundled toy's name, or a file")
    parser.add_argument("--first-seed", type=int, default=500_000)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--loops", nargs="+", choices=LOOPS, default=LOOPS, help="to compare, beside the plain loop")
    parser.add_argument("--finer", type=int, default=100, help="the most games for the loop `finer`, which is slow")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--cache", type=Path, help="keeps finished games; delete a loop's file when its motion changes")
    options = parser.parse_args()
    if options.games < 2:
        parser.error("An interval takes at least 2 games.")
    if options.cache:
        options.cache.mkdir(parents=True, exist_ok=True)
    fine, plain = (rows_for(loop, options.games, options) for loop in ("fine", "plain"))
    print(f"`fine` places {lengths(fine).mean():.2f} pieces a game.\n")
    print(
        "| Loop | Games | Same losing turn as fine, % | Points against plain | Length against fine, % "
        "| Spills a game | Spills a game at fine |\n|---|---|---|---|---|---|---|"
    )
    print(table_row("plain", plain, fine, plain), flush=True)
    for loop in options.loops:
        if (games := min(options.finer, options.games) if loop == "finer" else options.games) > 1:
            print(table_row(loop, rows_for(loop, games, options), fine, plain), flush=True)


if __name__ == "__main__":
    main()
