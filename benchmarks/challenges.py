"""How much room each challenge's solution has, and how often blind play solves it.

python benchmarks/challenges.py [--tries N] [FILE...]      a table; without files, of the bundled ones
python benchmarks/challenges.py --search FILE              the best solutions that blind play finds, to paste in
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from archsim.base.errors import IllegalAction
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import StoredMove, load_challenge

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from stored_moves import blind_moves, fumbled, nudged, play_stored_moves


def stars_of(start: Attempt, moves: Iterable[StoredMove]) -> int:
    try:
        return play_stored_moves(start.copy(), moves).stars
    except IllegalAction:  # a miss has left pieces in the pool, so that the emptying cannot begin
        return 0


def shares(stars: list[int]) -> str:
    return f"{sum(star > 0 for star in stars) / len(stars):.0%} / {stars.count(3) / len(stars):.0%}"


def table(paths: list[Path], tries: int) -> None:
    print("Each cell: solved / with three stars.\n")
    print("| Challenge | Opens, s | Steady hand | Real hand | Rounding | Careless | Blind |\n|" + "---|" * 7)
    totals: list[list[int]] = [[] for _ in range(5)]
    for path in paths:
        began, challenge, rng = time.process_time(), load_challenge(path), random.Random(1)
        start, solution = Attempt(challenge), challenge.solution
        opens_s = time.process_time() - began
        columns = [
            [stars_of(start, fumbled(solution, rng)) for _ in range(tries)],
            [stars_of(start, fumbled(solution, rng, by_hand=True)) for _ in range(tries // 4)],
            [stars_of(nudged(challenge, rng, accuracy), solution) for accuracy in ("standard", "fast", "fine")],
            [stars_of(start, fumbled(challenge.careless, rng)) for _ in range(tries // 4)],
            [stars_of(start, blind_moves(challenge, rng)) for _ in range(tries // 2)],
        ]
        totals = [total + column for total, column in zip(totals, columns, strict=True)]
        print(f"| {path.stem} | {opens_s:.2f} | {' | '.join(map(shares, columns))} |", flush=True)
    counts = (f"{sum(star > 0 for star in stars)} / {stars.count(3)} of {len(stars)}" for stars in totals)
    print(f"| all | | {' | '.join(counts)} |")


def search(path: Path, tries: int) -> None:
    challenge, rng = load_challenge(path), random.Random(1)
    start, plans = Attempt(challenge), [blind_moves(challenge, rng) for _ in range(tries)]
    solving = [plan for plan in plans if stars_of(start, plan)]
    rated = [(sum(stars_of(start, fumbled(plan, rng)) for _ in range(8)) / 8, plan) for plan in solving]
    print(f"{len(solving)} of {tries} blind tries solve it.")
    for stars, plan in sorted(rated, key=lambda pair: -pair[0])[:3]:
        print(f"{stars:.1f} stars when fumbled:", json.dumps([move.model_dump(exclude_defaults=True) for move in plan]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--tries", type=int, default=40)
    parser.add_argument("--search", type=Path)
    options = parser.parse_args()
    if options.search:
        search(options.search, options.tries)
    else:
        table(options.files or [entry.path for entry in bundled()], max(options.tries, 4))
