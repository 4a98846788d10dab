"""How each seat looks on: a face for what is happening, the same for people and bots."""

from archsim.game.game import Game
from archsim.rules.actions import Choose
from archsim.table.moment import Mood

WINCE_SHARE = 0.35  # of the empty arch's margin; with less left, a move is hard to watch
BAD_CUP_SHARE = 0.55  # likewise: a cup is bad if a piece there would leave less, and less than there is now


def moods(game: Game, seats: int, *, moving: bool, margin_share: float, trapper: int | None) -> tuple[Mood, ...]:
    """`trapper` is a seat that has just sent the mover to a bad cup."""
    state, outcome = game.state, game.outcome

    def mood(seat: int) -> Mood:
        if outcome:
            return "calm" if outcome.loser is None else "sad" if seat == outcome.loser else "gloat"
        if seat == trapper:
            return "gloat"
        if margin_share < WINCE_SHARE and (moving or seat == state.mover):
            return "wince"
        if seat == state.decider:
            return "calm" if state.need == "roll" else "think"
        return "watch" if moving or state.need != "roll" else "calm"

    return tuple(mood(seat) for seat in range(seats))


def trapper(game: Game) -> int | None:
    """The seat that has just chosen for the mover, if a typical piece there would eat into the arch's margin."""
    step, state = game.steps[-1], game.state
    if not isinstance(step.action, Choose) or step.seat == state.mover or state.need != "place":
        return None
    now = game.view().forecast()
    piece = sorted(state.pool, key=lambda piece: game.world.geometry.piece_masses[piece])[len(state.pool) // 2]
    bad_g = min(now.margin_g, BAD_CUP_SHARE * now.statics.margin(now.statics.empty, 0.0))
    return step.seat if now.placing(piece, state.chosen_compartment).margin_g < bad_g else None
