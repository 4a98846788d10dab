"""Pieces placed a second on one core, against the plain loop, and the standing arch's step against Box2D.

pip install -e ".[benchmarks]" && python benchmarks/speed.py --games 100
"""

import argparse
import time
from collections import Counter

import pymunk
from loops import TOY, play

from archsim import World
from archsim.physics.accuracy import Solver
from archsim.physics.bodies.space import Space
from archsim.toy.geometry import GRAVITY, geometry_of

LOOPS = ("plain", "standard", "fast", "static")


def timed(method, spent):
    def wrapper(*arguments):
        start = time.perf_counter()
        method(*arguments)
        spent["step"] += time.perf_counter() - start

    return wrapper


def loops(games):
    seconds, pieces, stepping, spent = Counter(), Counter(), Counter(), Counter()
    for loop in LOOPS:
        play(loop, 0)  # imports and caches
    for seed in range(games):  # interleaved, so that a noisy machine slows all alike
        for loop in LOOPS:
            start = time.perf_counter()
            pieces[loop] += play(loop, seed)["pieces_placed"]
            seconds[loop] += time.perf_counter() - start

    # A second pass, so that these timers cost the loops nothing above.
    usual = Space.step, pymunk.Space.step
    Space.step, pymunk.Space.step = (timed(method, spent) for method in usual)
    for loop in LOOPS:
        spent.clear()
        start = time.perf_counter()
        for seed in range(max(games // 4, 1)):
            play(loop, seed)
        stepping[loop] = spent["step"] / (time.perf_counter() - start)
    Space.step, pymunk.Space.step = usual

    print("| Loop | Pieces a second | Against plain | Time inside pymunk's step |\n|---|---|---|---|")
    for loop in LOOPS:
        rate = pieces[loop] / seconds[loop]
        print(f"| {loop} | {rate:,.0f} | {rate * seconds['plain'] / pieces['plain']:.1f}× | {stepping[loop]:.0%} |")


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
    loops(parser.parse_args().games)
    peer()
