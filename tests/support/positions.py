"""Clear-cut positions for bots, on a toy that is made for them.

One heavy piece in an outer cup stands with plenty to spare, and two on one side fall, whatever the last bits of
motion do. Each position has a mirror image, so that no bot passes by taking the first or the last option.
"""

from typing import NamedTuple

from archsim import Game, load_toy
from archsim.rules.state import POOL, Dice
from archsim.toy.spec.colours import ARCH_RIVAL

HEAVY_G, LIGHT_G, HEAVY_PIECES = 15.0, 1.0, 8
LIGHT = HEAVY_PIECES  # the number of the first light piece, if there are any
MOSTLY_YELLOW = ("yellow",) * 16  # which leaves the mover a wide choice, so that no trap pays
MOSTLY_GREEN = ("green",) * 16  # which forces one cup


class Side(NamedTuple):
    """The cups that matter. Two are red, one is green and one orange; the rest are yellow."""

    near_red: int
    green: int
    orange: int
    far_red: int

    def from_near_foot(self, cup):
        return cup if self == LEFT else 12 - cup


LEFT, RIGHT = SIDES = Side(1, 2, 10, 11), Side(11, 10, 2, 1)


def toy_for(side, faces=MOSTLY_YELLOW, light_pieces=0):
    """The colour die has these faces, and one more of each colour. The number die always shows 1."""
    special = {side.near_red: "red", side.far_red: "red", side.green: "green", side.orange: "orange"}
    toy = load_toy(
        changes={
            "arch.colours": [special.get(cup, "yellow") for cup in range(13) if cup != 6],
            "dice.colours": [*faces, "red", "green", "orange", "yellow", "blue"],
            "dice.numbers": [1],
        }
    )
    cube = toy.pieces[3]
    kinds = [(HEAVY_G, HEAVY_PIECES), (LIGHT_G, light_pieces)]
    pieces = tuple(cube.model_copy(update={"mass_g": mass_g, "count": count}) for mass_g, count in kinds if count)
    return toy.model_copy(update={"pieces": pieces})


def position(bot, toy, heavy_in, need, colour, seed=0, **changes):
    """Seat 0 has rolled this colour, and a heavy piece lies in each of these cups. The bot has both seats."""
    game = Game(toy, [bot, bot], seed)
    for piece, cup in enumerate(heavy_in):
        game.world.place(piece, cup)
        assert game.world.wait_for_rest().settled
    assert game.world.owners == dict(enumerate(heavy_in))
    removal = need in ("empty", "name_colour")
    game.state = game.state._replace(
        need=need,
        decider=1 if colour == ARCH_RIVAL else 0,
        where=(*heavy_in, *[POOL] * (len(toy.all_pieces) - len(heavy_in))),
        removal=removal,
        dice=Dice(None if removal else 1, colour),
        colour=colour,
        to_place=0 if removal else 1,
    )._replace(**changes)
    return game


def finish_turn(game):
    """Let the bots play out seat 0's turn. Returns whether the arch fell."""
    while game.state.need not in ("roll", "over"):
        game.act(game.bot_action())
    return game.collapse is not None
