"""`bot:expert` against the other bots, each seed played twice with the seats swapped.

python benchmarks/tournament.py --toy plastic --games 400
"""

import argparse
import time

from joblib import Parallel, delayed

from archsim import Game, load_toy
from archsim.lab.bench.statistics import share


def play(toy, opponent, number, accuracy):
    seat = number % 2
    game = Game(toy, players=["bot:expert", opponent][:: 1 - 2 * seat], seed=number // 2, accuracy=accuracy)
    longest = 0
    while not game.outcome:
        start, decider = time.process_time(), game.state.decider
        action = game.bot_action()
        longest = max(longest, (time.process_time() - start) * (decider == seat))
        game.act(action)
    return game.outcome.loser == seat, longest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toy", default="classic", help="a bundled toy's name, or a file")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-game", type=int, default=0)
    parser.add_argument("--accuracy", default="standard")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    toy = load_toy(options.toy)
    print("| Opponent | The expert loses | 95% interval | Longest decision |\n|---|---|---|---|")
    for opponent in ("bot:random", "bot:careful"):
        numbers = range(options.first_game, options.first_game + options.games)
        results = Parallel(options.jobs)(delayed(play)(toy, opponent, number, options.accuracy) for number in numbers)
        lost, longest = share(sum(lost for lost, _ in results), len(results)), max(seconds for _, seconds in results)
        print(
            f"| `{opponent}` | {lost.share:.1%} | {lost.low:.1%} to {lost.high:.1%} | {longest:.2f} s |",
            flush=True,
        )


if __name__ == "__main__":
    main()
