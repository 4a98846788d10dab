"""Statics against stepping: on published and computed values, on random arches, and in real games.

python benchmarks/accuracy.py [reference] [arches] [shapes] [positions]
"""

import argparse
import math
import random
import sys
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from archsim import Game, Place, World, load_toy
from archsim.lab.stress.procedures import load, spread, thickness, tilt
from archsim.lab.stress.search.bisection import first_failure
from archsim.lab.stress.specimen import Specimen
from archsim.physics.accuracy import SOLVERS
from archsim.statics.balance import Statics
from archsim.statics.faces import block_places
from archsim.statics.forecast import Forecast
from archsim.toy.geometry import geometry_of


def textbook(blocks, embrace, ratio, friction=1.0, radius=20.0):
    arch = {"blocks": blocks, "embrace_deg": embrace, "radius_cm": radius, "thickness_cm": ratio * radius}
    arch |= {"friction": friction, "solid": True, "keystone_ratio": 1, "block_mass_g": 10}
    return Specimen(load_toy(changes={"base.fixed": True} | {f"arch.{key}": value for key, value in arch.items()}))


def both(case, unit=1.0):
    return tuple(None if limit.value is None else limit.value / unit for limit in (case.static, case.dynamic))


def least_friction():
    def static(friction):
        statics, loads = textbook(36, 180, 0.3, friction).statics()
        return statics.margin(loads, 0) >= 0

    def stepped(friction):
        return not textbook(36, 180, 0.3, friction).rig().collapse

    return tuple(sum(first_failure(stands, 0.2, 1, 1.5, 0.002)) / 2 for stands in (static, stepped))


def spreading():
    case = spread.measure(textbook(16, 180, 5 / 22, radius=22))
    return both(case, case.details.inner_span_cm / 100)


def rocker_period():
    toy = load_toy(changes={"base.rolling_resistance_cm": 0})
    world = World(toy, SOLVERS["fine"])
    world.bump(1.0)
    tilts = []
    for _ in range(240):
        world.advance(0.05)
        tilts.append(world.tilt_deg)
    tilts = np.array(tilts[10:])
    rising = np.flatnonzero((tilts[:-1] < 0) & (tilts[1:] >= 0))
    crossings = 0.05 * (rising - tilts[rising] / (tilts[rising + 1] - tilts[rising]))
    return Statics(geometry_of(toy)).period_s(), np.diff(crossings).mean()


REFERENCE = [
    ("Least t/R, semicircle, 36 blocks", "0.1075", lambda: both(thickness.measure(textbook(36, 180, 0.2)))),
    ("Least t/R, semicircle, 13 blocks", "0.1025", lambda: both(thickness.measure(textbook(13, 180, 0.2)))),
    ("Least μ, semicircle, 36 blocks, t/R 0.30", "0.309", least_friction),
    ("Tilt, 7 blocks, 157.5°, t/R 0.15", "20.49°", lambda: both(tilt.measure(textbook(7, 157.5, 0.15), "left"))),
    (
        "Tilt, 13 blocks, 180°, t/R 0.30, μ 0.5",
        "15.25°",
        lambda: both(tilt.measure(textbook(13, 180, 0.3, 0.5), "left")),
    ),
    (
        "Load on the sixth of 13 blocks, 180°, t/R 0.20",
        "5.26 blocks",
        lambda: both(load.measure(textbook(13, 180, 0.2), 5), 10),
    ),
    ("Spreading, 16 blocks, 180°, R 22, t 5", "16.5 to 16.9%", spreading),
    ("Small swings of the default rocker, s", "closed form", rocker_period),
]


def reference(pool, _):
    print("| Case | Reference | Statics | Stepping | Gap |\n|---|---|---|---|---|")
    for (name, value, _), (static, dynamic) in zip(
        REFERENCE, pool(delayed(row[2])() for row in REFERENCE), strict=True
    ):
        print(f"| {name} | {value} | {static:.4g} | {dynamic:.4g} | {dynamic / static - 1:+.1%} |")


def random_arch(seed):
    """Drawn until statics says that it stands, so some are barely thick enough."""
    rng = random.Random(seed)
    while True:
        shape = rng.randint(5, 40), rng.uniform(120, 200), rng.uniform(0.03, 0.35), rng.uniform(0.3, 1)
        specimen = textbook(*shape)
        statics, loads = specimen.statics()
        if statics.margin(loads, 0) > 0:
            break
    return "{} blocks, {:.1f}°, t/R {:.4f}, μ {:.3f}".format(*shape), {
        "tilt": tilt.measure(specimen, "left"),
        "load": load.measure(specimen, rng.randrange(shape[0])),
        "thickness": thickness.measure(specimen),
    }


def any_arch(seed):
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    from arches import seeded_arch

    specimen, rng = Specimen(seeded_arch(seed)), random.Random(seed)
    arch = specimen.toy.arch
    name = f"seed {seed}, {arch.profile or 'own'}, {arch.blocks} blocks, ratio {specimen.thickness_ratio:.3f}"
    return name, {
        "tilt": tilt.measure(specimen, rng.choice(["left", "right"])),
        "load": load.measure(specimen, rng.randrange(arch.blocks)),
        "thickness": thickness.measure(specimen),
    }


def gap(case):
    static, dynamic = both(case)
    if static is None or dynamic is None:
        return 0.0 if static == dynamic else math.inf
    return dynamic / static - 1


def arches(pool, count):
    compare(pool(delayed(random_arch)(seed) for seed in range(count)), 0.03)


def shapes(pool, count):
    compare(pool(delayed(any_arch)(seed) for seed in range(count)), 0.02)


def compare(results, share):
    count = len(results)
    print(f"| Test | Within {share:.0%} (or 0.2°) | Median gap | 95th percentile | Neither method fells it |")
    print("|---|---|---|---|---|")
    outside = []
    for test in ("tilt", "load", "thickness"):
        cases = [(shape, by_test[test]) for shape, by_test in results]
        misses = [
            (shape, case)
            for shape, case in cases
            if abs(gap(case)) > share and not (test == "tilt" and abs(gap(case)) * case.static.value <= 0.2)
        ]
        outside += [(test, shape, case) for shape, case in misses]
        gaps = [abs(gap(case)) for _, case in cases if both(case) != (None, None)]
        median, high = (f"{np.percentile(gaps, rank, method='nearest'):.1%}" if gaps else "none" for rank in (50, 95))
        print(f"| {test} | {count - len(misses)} of {count} | {median} | {high} | {count - len(gaps)} |")
    for test, name, case in outside:
        print(
            f"Outside: {name}: {test} {case.name} "
            f"{both(case)} {gap(case):+.1%}, {case.static.cause}/{case.dynamic.cause}, "
            f"slip {case.dynamic.disturbance.slip_cm:.2f} cm"
        )


def game_positions(seed):
    """The fatal placement of a game and four others: did it fall, and did statics foresee that?"""
    game, seen = Game(seed=seed), []
    geometry = game.world.geometry
    while not game.outcome:
        action = game.bot_action()
        motion = game.acting(action)
        places = block_places(geometry, game.steps[-1].poses)
        forecast = Forecast(game.world.contents.copy(), math.radians(game.world.tilt_deg), places).unchanged()
        list(motion)
        if isinstance(action, Place):
            at_rest_g = forecast.changes[0].loads.margin([forecast.tilt])
            seen.append((bool(game.collapse), at_rest_g < 0, forecast.margin_g <= 0))
    return [*random.Random(seed).sample(seen[:-1], min(4, len(seen) - 1)), seen[-1]]


def positions(pool, count):
    seen = np.array([row for rows in pool(delayed(game_positions)(seed) for seed in range(2 * count)) for row in rows])
    print("| Stepped | Positions | Statics agrees at the resting tilt | Over the whole swing |\n|---|---|---|---|")
    for name, fell in (("Fell", True), ("Stood", False)):
        rows = seen[seen[:, 0] == fell]
        at_rest, swinging = (f"{(rows[:, way] == fell).mean():.1%}" if len(rows) else "none" for way in (1, 2))
        print(f"| {name} | {len(rows)} | {at_rest} | {swinging} |")


def main():
    parts = {"reference": reference, "arches": arches, "shapes": shapes, "positions": positions}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--count", type=int, default=100, help="arches; and ten times as many positions")
    parser.add_argument("--jobs", type=int, default=-1)
    options = parser.parse_args()
    if options.count < 1 or set(options.parts) - set(parts):
        parser.error(f"--count must be at least 1, and the parts are {', '.join(parts)}.")
    with Parallel(options.jobs) as pool:
        for part in options.parts:
            parts[part](pool, options.count)
            print(flush=True)


if __name__ == "__main__":
    main()
