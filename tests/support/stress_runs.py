"""Textbook arches, and stress tests of them in this process."""

from dataclasses import replace

from archsim import load_toy, stress

SEVEN = "seven-blocks"


def textbook(blocks, ratio, friction=1.0, radius=20):
    arch = {"blocks": blocks, "embrace_deg": 180, "radius_cm": radius, "thickness_cm": ratio * radius}
    arch |= {"friction": friction, "block_mass_g": 10}
    return load_toy(SEVEN, {f"arch.{key}": value for key, value in arch.items()})


def with_value(case, value, method="stepped"):
    return replace(case, limits={**case.limits, method: replace(case.limits[method], value=value)})


def found(test, toy=None, **options):
    return stress(test, toy, jobs=1, **options).summary()
