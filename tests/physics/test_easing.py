"""Fewer iterations are spent only where they change nothing that matters."""

from pytest import approx

from archsim import World, load_toy
from archsim.physics import easing
from archsim.physics.bodies.space import Space

CUBE = 21


def swung(monkeypatch, grams):
    """The world after one piece, and the iterations of each stretch of steps."""
    world, seen, step = World(load_toy(changes={"pieces.3.mass_g": grams})), [], Space.step
    with monkeypatch.context() as patched:
        patched.setattr(Space, "step", lambda space, count: (seen.append(space.iterations), step(space, count)))
        world.place(CUBE, 3)
        world.wait_for_rest()
    return world, seen


def test_an_idle_swing_takes_fewer_iterations_and_ends_in_the_same_place(monkeypatch):
    eased, iterations = swung(monkeypatch, 4)
    assert (iterations[0], iterations[-1]) == (10, 3)
    monkeypatch.setattr(easing, "AMPLE_MARGIN", 1)
    usual, iterations = swung(monkeypatch, 4)
    assert set(iterations) == {10}
    assert eased.poses().blocks[:, :2] == approx(usual.poses().blocks[:, :2], abs=0.03)


def test_a_swing_near_the_limit_keeps_all_its_iterations(monkeypatch):
    world, iterations = swung(monkeypatch, 30)
    assert world.collapse
    assert set(iterations[-8:]) == {10}
