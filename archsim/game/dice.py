"""Seeded chance: the dice, and the built-in bots' random numbers."""

import random

from archsim.rules.state import Dice, Need
from archsim.toy.spec.model import Toy


def dice_for(toy: Toy, seed: int, turn: int, removal: bool) -> Dice:
    """Keyed by seed and turn alone, so nothing that players do changes the rolls."""
    rng, dice = random.Random(f"{seed}/dice/{turn}"), toy.dice
    colour = dice.colours[int(rng.random() * len(dice.colours))]
    return Dice(None if removal else dice.numbers[int(rng.random() * len(dice.numbers))], colour)


def stream_for(seed: int, turns: int, need: Need, to_place: int, misses: int) -> random.Random:
    """The random numbers for one decision. Only built-in bots get them, since they give away the seed of the dice."""
    return random.Random(f"{seed}/bot/{turns}/{need}/{to_place}/{misses}")
