"""The toys that can be played, and what each is called."""

import hashlib
from functools import cache

from archsim.toy.spec.bundled import bundled_toys
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import load_toy

BLURBS = {
    "neon": "Big pieces, and every turn counts",
    "plastic": "Light, with deep cups",
    "brisk": "Slippery, for short games",
    "slender": "Thin; it hinges open",
    "catenary": "A strong shape, hardly any grip",
    "classic": "Heavy; its feet slide",
    "gentle": "Classic, but forgiving",
    "twitchy": "Classic, on a light base",
}
OWN = "your own"
PARTY_TOY = "neon"  # on which people play unless they choose another


@cache
def playable(name: str) -> Toy:
    """By its path, so that a file that happens to have the same name is not taken for it."""
    return load_toy(bundled_toys()[name])


def toy_name(toy: Toy) -> str:
    """Its colours may have been rearranged."""

    def but_for_order(each: Toy) -> Toy:
        colours = tuple(sorted(each.arch.compartment_colours))
        return each.model_copy(update={"arch": each.arch.model_copy(update={"colours": colours})})

    return next((name for name in BLURBS if but_for_order(playable(name)) == but_for_order(toy)), OWN)


def solo_contest(toy: Toy) -> str:
    """The key under which its best score is kept."""
    name = toy_name(toy)
    return f"solo/{name if name != OWN else hashlib.sha256(toy.model_dump_json().encode()).hexdigest()[:12]}"
