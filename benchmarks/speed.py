"""Pieces placed a second of CPU time, as ratios of games that take turns in one run.

git worktree add ../older c44bd1d && python benchmarks/speed.py ../older
python benchmarks/speed.py --toy plastic     # every way to play one toy
python benchmarks/speed.py --box2d           # needs pip install -e ".[benchmarks]"
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pymunk
from loops import TOY, play

from archsim import World, load_toy
from archsim.physics.accuracy import Solver
from archsim.physics.bodies.sandbox import Sandbox
from archsim.physics.bodies.space import Space
from archsim.toy.geometry import GRAVITY, geometry_of

HERE = Path(__file__).resolve().parent
LOOPS = ("plain", "matched", "standard", "fast", "static")
ROUND = 5  # games by each in turn, so that a noisy machine slows all alike
TIMES_AS_MANY = {"fast": 5, "static": 50, "careful": 2}  # games, or a round would be over before it could be timed


def random_games(loop, toy, first, games):
    """The pieces placed and the seconds taken."""
    times, start = TIMES_AS_MANY.get(loop, 1), time.process_time()
    pieces = sum(play(loop, seed, toy)["pieces_placed"] for seed in range(times * first, times * (first + games)))
    return pieces, time.process_time() - start


@contextmanager
def careful_games_in(checkout):
    """Like `random_games`, in a process that imports this checkout's archsim and waits between its rounds."""
    command, env = [sys.executable, HERE / "careful_games.py"], os.environ | {"PYTHONPATH": str(checkout)}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def careful_games(first, games):
            times = TIMES_AS_MANY["careful"]
            print(times * first, times * games, file=process.stdin, flush=True)
            answer = process.stdout.readline().split()
            if not answer:
                raise SystemExit(f"The games in {checkout} did not run.")
            return int(answer[0]), float(answer[1])

        yield careful_games


def rates_of(contestants, games):
    """The pieces a second of each. A contestant is called with a first game and a number of games."""
    seconds, pieces = Counter(), Counter()
    for contestant in contestants.values():
        contestant(games, 2)  # imports and caches, on other games
    for first in range(0, games, ROUND):
        for name, contestant in contestants.items():
            placed, taken = contestant(first, min(ROUND, games - first))
            pieces[name] += placed
            seconds[name] += taken
    return {name: pieces[name] / seconds[name] for name in contestants}


def headline(older, games):
    contestants = {
        (loop, toy): partial(random_games, loop, load_toy(toy))
        for toy, loops in {"classic": ("plain", "fast", "static"), "plastic": ("plain", "fast")}.items()
        for loop in loops
    }
    with careful_games_in(older) as before, careful_games_in(HERE.parent) as now:
        rates = rates_of(contestants | {"older": before, "careful": now}, games)
    rows = {
        "`fast`, random, `classic`, against the plain loop": (("fast", "classic"), ("plain", "classic")),
        "`fast`, random, `plastic`, against the plain loop": (("fast", "plastic"), ("plain", "plastic")),
        "`fast`, careful, `plastic`, against the older checkout": ("careful", "older"),
        "Static, random, `classic`, against the plain loop": (("static", "classic"), ("plain", "classic")),
    }
    print("| Games | Pieces a second | The baseline's | Ratio |\n|---|---|---|---|")
    for title, (ours, baseline) in rows.items():
        print(f"| {title} | {rates[ours]:,.0f} | {rates[baseline]:,.0f} | {rates[ours] / rates[baseline]:.1f}× |")


def every_loop(toy, games):
    rates = rates_of({loop: partial(random_games, loop, toy) for loop in LOOPS}, games)
    print("| Loop | Pieces a second | Against plain | Against matched | Time inside pymunk's step |")
    print("|---|---|---|---|---|")
    for loop, rate in rates.items():
        ratios = f"{rate / rates['plain']:.1f}× | {rate / rates['matched']:.1f}×"
        print(f"| {loop} | {rate:,.0f} | {ratios} | {share_stepping(loop, toy, max(games // 10, 1)):.0%} |")


def share_stepping(loop, toy, games):
    """In games of their own, so that these timers cost the rates nothing."""
    spent = Counter()

    def timed(method):
        def wrapper(*arguments):
            start = time.process_time()
            result = method(*arguments)
            spent["step"] += time.process_time() - start
            return result

        return wrapper

    usual = Space.step, Sandbox.step, pymunk.Space.step
    Space.step, Sandbox.step, pymunk.Space.step = map(timed, usual)
    _, seconds = random_games(loop, toy, 0, games)
    Space.step, Sandbox.step, pymunk.Space.step = usual
    return spent["step"] / seconds


def box2d_arch():
    """The same hulls, masses and friction on the same rocker. Box2D is tuned for lengths near 1, so cm suit it."""
    import Box2D

    geometry, base = geometry_of(TOY), TOY.base
    world = Box2D.b2World(gravity=(0, -GRAVITY))
    world.SetAllowSleeping(False)
    world.continuousPhysics = False

    def add(body, outline, mass=None):
        fixture = body.CreatePolygonFixture(vertices=[(p.real, p.imag) for p in outline], friction=TOY.arch.friction)
        if mass:
            centre, inertia = mass[1], mass[2] + mass[0] * abs(mass[1]) ** 2
            body.massData = Box2D.b2MassData(mass=mass[0], center=(centre.real, centre.imag), I=inertia)
        return fixture

    add(world.CreateStaticBody(), [-500 - 20j, 500 - 20j, 500 + 0j, -500 + 0j])
    rocker = world.CreateDynamicBody()
    belly = rocker.CreateCircleFixture(radius=base.rolling_radius_cm, pos=(0, base.rolling_radius_cm), friction=1)
    belly.filterData = Box2D.b2Filter(categoryBits=2, maskBits=1, groupIndex=-1)
    for outline in (*geometry.starters, geometry.base_hull):
        add(rocker, outline, (base.mass_g, 1j * base.centre_of_mass_cm, geometry.base_moment))
    blocks = []
    for block in geometry.blocks:
        blocks.append(world.CreateDynamicBody(position=(block.position.real, block.position.imag), angle=block.angle))
        add(blocks[-1], block.hull, (block.mass, block.centroid, block.moment))
    return world, blocks[len(blocks) // 2]


def peer(steps=480, rounds=10):
    world, keystone = box2d_arch()
    height = keystone.position.y
    ours = World(TOY, Solver("peer", 480, 15, 0.1, fold=True, shortcut=False))
    spent = Counter()
    for _ in range(rounds):
        start = time.process_time()
        for _ in range(steps):
            world.Step(1 / 480, 15, 3)
        middle = time.process_time()
        ours.advance(steps / 480)
        spent.update({"Box2D": middle - start, "pymunk": time.process_time() - middle})
    if not keystone.awake or abs(keystone.position.y - height) > 0.5:
        raise SystemExit("The arch fell or slept in Box2D, so its time is not that of a standing arch.")
    each = {name: 1e6 * seconds / (steps * rounds) for name, seconds in spent.items()}
    print(
        f"The empty standing arch at 480 × 15: pymunk {each['pymunk']:.1f} µs a step, "
        f"Box2D {each['Box2D']:.1f} µs ({each['Box2D'] / each['pymunk']:.2f} times as long)."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("older", nargs="?", type=Path, help="a checkout to hold the careful bots' games against")
    what.add_argument("--toy", help="a bundled toy's name, or a file")
    what.add_argument("--box2d", action="store_true", help="time the standing classic arch in Box2D")
    parser.add_argument("--games", type=int, default=100, help="by the plain loop; the quicker ways play more")
    options = parser.parse_args()
    if options.box2d:
        peer()
    elif options.toy:
        every_loop(load_toy(options.toy), options.games)
    elif (options.older / "archsim").is_dir():
        headline(options.older.resolve(), options.games)
    else:  # The installed archsim would be timed in its place.
        parser.error(f"{options.older} is not a checkout of archsim.")
