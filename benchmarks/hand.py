"""Does the hand matter? Care late in a game, clumsiness early, missing on purpose, and wild hands against walls.

python benchmarks/hand.py [late] [early] [misses] [walls] --toy plastic
"""

import argparse
import random
import sys
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Hold, IllegalAction, Place, World, load_toy
from archsim.game.bots.careful import CarefulBot
from archsim.physics import stepper
from archsim.toy.position.paths import HandPath

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))
from wild_hands import breaches, wild_path

EASE_S, EASE_CM_S = 3.0, 1.5  # the weight is handed over in this time, by a hand no faster than this


def drop(game, place):
    """The steady hand: let go at the first touch, so the whole weight comes on at once."""
    game.act(place)


def clumsy(game, place):
    game.act(game.view().by_hand(place, speed_cm_s=10, beyond_cm=2))


def ease(game, place):
    """Goes by what a player sees: the piece, and the share of its weight that the arch bears."""
    first, *rest = game.view().by_hand(place, beyond_cm=0).path
    path, weight_g = HandPath(first), game.world.geometry.piece_masses[place.piece]
    for point in rest:
        path.append(point)
    touch_s, x, y, angle = path[-1]
    game.world.watched, borne = True, 0.0
    for seconds in game.acting(Hold(place.piece, path)):
        if seconds or path.closed:
            continue
        poses, time_s = game.world.poses(), path[-1][0] + 1 / 60
        borne += (-poses.grip.press_g[1] / weight_g - borne) * 0.3
        wanted = min((time_s - touch_s) / EASE_S, 1)
        y -= np.clip(6 * (wanted - borne), -EASE_CM_S, EASE_CM_S) / 60
        x += (poses.pieces[place.piece, 0] - x) * 0.1  # it follows the cup sideways, and lets the piece find its seat
        angle += (poses.pieces[place.piece, 2] - angle) * 0.1
        path.append((time_s, x, y, angle))
        if (wanted == 1 and borne > 0.95) or time_s > touch_s + 4 * EASE_S:
            path.close()


def late_placement(toy, seed):
    """One of the last three placements of a random game, with the game just before it."""
    game, positions = Game(toy, seed=seed), []
    while not game.outcome and not game.state.removal:
        action = game.bot_action()
        if isinstance(action, Place) and game.referee.may_hold(game.state):
            positions = [*positions[-2:], (game.copy(), action)]
        game.act(action)
    return random.Random(seed).choice(positions)


def late_position(toy, seed):
    """A late placement, made by each hand."""
    position, place = late_placement(toy, seed)
    results = []
    for hand in (ease, drop, clumsy):
        twin = position.copy()
        hand(twin, place)
        results.append((not twin.collapse, twin.state.pieces_placed > position.state.pieces_placed))
    return results


def with_interval(differences):
    values = 100 * np.asarray(differences, dtype=float)
    return f"{values.mean():+.1f} ± {1.96 * values.std(ddof=1) / np.sqrt(len(values)):.1f}"


def late(pool, toy, count):
    stands, placed = np.array(pool(delayed(late_position)(toy, seed) for seed in range(count)), dtype=int).T
    print("| Hand | Arch stands | Points against the drop | Stands with the piece in |\n|---|---|---|---|")
    for name, own, with_piece in zip(("easing", "drop", "clumsy"), stands, placed, strict=True):
        print(f"| {name} | {own.mean():.1%} | {with_interval(own - stands[1])} | {with_piece.mean():.1%} |")


def falls_early(toy, seed):
    game = Game(toy, seed=seed)
    while not game.outcome and game.state.pieces_placed < 3:
        action = game.bot_action()
        clumsy(game, action) if isinstance(action, Place) and game.referee.may_hold(game.state) else game.act(action)
    return bool(game.collapse)


def early(pool, toy, count):
    fell = sum(pool(delayed(falls_early)(toy, seed) for seed in range(2 * count)))
    print(f"A hand that overshoots by 2 cm fells the arch within three pieces in {fell} of {2 * count} games.")


class NeverPlaces(CarefulBot):
    """Chooses as the careful bot does, and then misses with every piece, as harmlessly as it can."""

    def act(self, view):
        if view.state.need != "place" or not view.at_own_risk:
            return super().act(view)
        piece = min(view.state.pool, key=view.geometry.piece_masses.__getitem__)
        # From under the cup it drops to the base or the table, and weighs on no cup at all.
        for across, up in ((0, -1.6), (1.5, -1.6), (-1.5, -1.6), (0, -2.6), (2.5, -1.5), (-2.5, -1.5)):
            try:
                trial = view.try_action(miss := Place(piece, across, up, 0, lower=False))
            except IllegalAction:
                continue
            if trial.state.misses > view.state.misses:
                return miss
        return super().act(view)


def loses(toy, bot, opponent, seed):
    game = Game(toy, [bot, opponent], seed, seed % 2, "fast")
    return game.play().loser == 0


def misses(pool, toy, count):
    print("| Opponent | Honest play loses | Never placing loses | Points |\n|---|---|---|---|")
    for opponent in ("bot:careful", "bot:random"):
        honest, cheat = (
            np.array(pool(delayed(loses)(toy, bot, opponent, seed) for seed in range(count)), dtype=int)
            for bot in ("bot:careful", NeverPlaces)
        )
        row = f"{honest.mean():.1%} | {cheat.mean():.1%} | {with_interval(cheat - honest)}"
        print(f"| `{opponent}` | {row} |", flush=True)


def breached(toy, seed):
    stepper.WATCHED_S = 0  # every step is looked at
    rng = random.Random(seed)
    world = World(load_toy(toy, {"base.fixed": True, "arch.friction": 2} if seed % 4 else {}), "fast")
    cup, (held, *pile) = rng.randrange(13), rng.sample(range(50), rng.randint(1, 5))
    for piece in pile:
        world.place(piece, cup, angle_deg=rng.uniform(0, 360))
        if world.wait_for_rest().collapse:
            return None
    world.hold(held, cup, wild_path(world, cup, seed))
    world.watched = True
    return bool(breaches(world, world.coming_to_rest(2.2)))


def walls(pool, toy, count):
    found = [result for result in pool(delayed(breached)(toy, seed) for seed in range(count)) if result is not None]
    print(f"A piece passed into a wall on {sum(found)} of {len(found)} wild paths.")


def main():
    parts = {"late": late, "early": early, "misses": misses, "walls": walls}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--toy", default="plastic")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    with Parallel(options.jobs) as pool:
        for part in options.parts:
            parts[part](pool, options.toy, options.count)
            print(flush=True)


if __name__ == "__main__":
    main()
