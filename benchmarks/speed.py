"""Pieces placed a second on one core, against the plain loop, and the standing arch's step against Box2D.

pip install -e ".[benchmarks]" && python benchmarks/speed.py --toy plastic --games 100
"""

import argparse
import time
from collections import Counter

import pymunk
from loops import TOY, play

from archsim import World, load_toy
from archsim.physics.accuracy import Solver
from archsim.physics.bodies.sandbox import Sandbox
from archsim.physics.bodies.space import Space
from archsim.toy.geometry import GRAVITY, geometry_of

LOOPS = ("plain", "matched", "standard", "fast", "static")
ROUND = 5  # games by each loop in turn, so that a noisy machine slows all alike
MORE_STATIC = 30  # times as many games, or it would be over before it could be timed


def timed(method, spent):
    def wrapper(*arguments):
        start = time.perf_counter()
        result = method(*arguments)
        spent["step"] += time.perf_counter() - start
        return result

    return wrapper


def seeds_for(loop, start, stop):
    times = MORE_STATIC if loop == "static" else 1
    return range(times * start, times * stop)


def loops(toy, games):
    seconds, pieces, stepping, spent = Counter(), Counter(), Counter(), Counter()
    for loop in LOOPS:
        for seed in seeds_for(loop, games, games + 2):  # imports and caches, on other games
            play(loop, seed, toy)
    for first in range(0, games, ROUND):
        for loop in LOOPS:
            seeds, start = seeds_for(loop, first, min(first + ROUND, games)), time.perf_counter()
            pieces[loop] += sum(play(loop, seed, toy)["pieces_placed"] for seed in seeds)
            seconds[loop] += time.perf_counter() - start

    # A second pass, so that these timers cost the loops nothing above.
    usual = Space.step, Sandbox.step, pymunk.Space.step
    Space.step, Sandbox.step, pymunk.Space.step = (timed(method, spent) for method in usual)
    for loop in LOOPS:
        spent.clear()
        start = time.perf_counter()
        for seed in range(max(games // 10, 1)):
            play(loop, seed, toy)
        stepping[loop] = spent["step"] / (time.perf_counter() - start)
    Space.step, Sandbox.step, pymunk.Space.step = usual

    print("| Loop | Pieces a second | Against plain | Against matched | Time inside pymunk's step |")
    print("|---|---|---|---|---|")
    rates = {loop: pieces[loop] / seconds[loop] for loop in LOOPS}
    for loop, rate in rates.items():
        ratios = f"{rate / rates['plain']:.1f}× | {rate / rates['matched']:.1f}×"
        print(f"| {loop} | {rate:,.0f} | {ratios} | {stepping[loop]:.0%} |")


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
        start = time.perf_counter()
        for _ in range(steps):
            world.Step(1 / 480, 15, 3)
        middle = time.perf_counter()
        ours.advance(steps / 480)
        spent.update({"Box2D": middle - start, "pymunk": time.perf_counter() - middle})
    if not keystone.awake or abs(keystone.position.y - height) > 0.5:
        raise SystemExit("The arch fell or slept in Box2D, so its time is not that of a standing arch.")
    each = {name: 1e6 * seconds / (steps * rounds) for name, seconds in spent.items()}
    print(
        f"\nThe empty standing arch at 480 × 15: pymunk {each['pymunk']:.1f} µs a step, "
        f"Box2D {each['Box2D']:.1f} µs ({each['Box2D'] / each['pymunk']:.2f} times as long)."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--toy", default="classic", help="a bundled toy's name, or a file")
    parser.add_argument("--box2d", action="store_true", help="also time the standing classic arch in Box2D")
    options = parser.parse_args()
    loops(load_toy(options.toy), options.games)
    if options.box2d:
        peer()
