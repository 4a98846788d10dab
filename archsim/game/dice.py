"""Seeded dice."""

import random

from archsim.rules.state import Dice
from archsim.toy.spec.model import Toy


def dice_for(toy: Toy, seed: int, turn: int, removal: bool) -> Dice:
    """Keyed by seed and turn alone, so nothing that players do changes the rolls."""
    rng, dice = random.Random(f"{seed}/dice/{turn}"), toy.dice
    colour = dice.colours[int(rng.random() * len(dice.colours))]
    return Dice(None if removal else dice.numbers[int(rng.random() * len(dice.numbers))], colour)
