"""Seeded arches that are not circles. The benchmarks draw theirs here too."""

import random
from functools import cache

import numpy as np

from archsim import InputError, load_toy
from archsim.statics.balance import Statics
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.arch import corners_of, rows_of

RISES = {"pointed": (0.55, 1.0), "elliptical": (0.25, 0.8), "catenary": (0.15, 1.0)}  # times the span


def solid(**arch):
    changes = {f"arch.{key}": value for key, value in ({"solid": True, "friction": 1} | arch).items()}
    return load_toy(changes=changes | {"base.fixed": True})


@cache
def seeded_arch(seed):
    """A quarter each of three profiles and of lopsided own joints. Drawn until statics says that it stands."""
    rng = random.Random(seed)
    while True:
        try:
            toy = _drawn(rng, [*RISES, "own"][seed % 4])
        except InputError:
            continue
        statics = Statics(geometry_of(toy))
        if statics.margin(statics.empty, 0) > 0:
            return toy


def _drawn(rng, kind):
    profile = rng.choice(list(RISES)) if kind == "own" else kind
    span, blocks = 30 * 300 ** rng.random(), rng.randint(5, 30)
    thickness = span * rng.uniform(0.03, 0.14)
    matter = {"friction": rng.uniform(0.4, 1), "block_mass_g": 10 * (span / 40) ** 3}
    if rng.random() < 0.5:
        matter = {"friction": matter["friction"]}
        matter["block_masses_g"] = [rng.uniform(5, 15) * (span / 40) ** 3 for _ in range(blocks)]
        matter["block_frictions"] = [rng.uniform(0.4, 1) for _ in range(blocks)]
    shape = {"profile": profile, "span_cm": span, "rise_cm": span * rng.uniform(*RISES[profile]), "blocks": blocks}
    toy = solid(**shape, **matter, thickness_cm=thickness, foot_thickness_cm=thickness * rng.uniform(0.8, 1.6))
    if kind != "own":
        return toy
    # Sheared, so that one foot is higher, and with every corner out of place.
    slope, rough = rng.uniform(-0.3, 0.3), 0.1 * min(thickness, span / blocks)
    inner, outer = (
        side + 1j * slope * side.real + np.array([complex(rng.gauss(0, rough), rng.gauss(0, rough)) for _ in side])
        for side in corners_of(toy.arch)
    )
    return solid(joints=rows_of(inner, outer), **matter)
