"""A challenge's rules: no dice, and a free choice among its cups for every piece."""

from dataclasses import dataclass

from archsim.base.errors import IllegalAction
from archsim.rules.actions import Action, Bump, Choose
from archsim.rules.referee import Referee
from archsim.rules.state import POOL, State

PLAYER, BOT = 0, 1


@dataclass(frozen=True)
class ChallengeReferee(Referee):
    """Choosing again, in place of placing, takes the choice back. Misses add up over the whole attempt."""

    cups: tuple[int, ...] = ()
    to_empty: tuple[int, ...] = ()
    bot_cups: tuple[int, ...] = ()
    bot_pieces: tuple[int, ...] = ()  # out of the game until the player's are all on

    def compartments(self, state: State) -> list[int]:
        if state.need == "choose":
            return sorted(set(self.bot_cups if state.mover == BOT else self.cups))
        if state.need != "empty":
            return []
        return sorted(set(self.to_empty if state.compartment is None else [state.compartment]) & set(state.where))

    def check(self, state: State, action: Action, seat: int | None = None) -> None:
        if isinstance(action, Bump):
            raise IllegalAction("The table may not be bumped in a challenge.")
        if not (state.need == "place" and action == Choose(state.chosen_compartment)):
            super().check(state, action, seat)

    def next_move(self, state: State) -> State:
        """The state at the start of the next move. With nothing left to do, it needs an emptying but offers no cup."""
        if POOL not in state.where and self.bot_pieces and state.mover == PLAYER:
            where = tuple(POOL if piece in self.bot_pieces else place for piece, place in enumerate(state.where))
            state = state._replace(where=where, mover=BOT, decider=BOT, misses=0)
        state = state._replace(compartment=None, idle_holds=0, turns=state.turns + 1)
        if POOL in state.where:
            return state._replace(need="choose", to_place=1)
        return state._replace(need="empty", to_place=0, removal=bool(self.to_empty))

    def _chosen(self, state: State, compartment: int) -> State:
        return self.next_move(state) if state.need == "place" else super()._chosen(state, compartment)

    def _missed(self, state: State) -> State:
        return state

    def _pass_dice(self, state: State) -> State:
        return self.next_move(state)

    def _check_compartment(self, state: State, cup: int) -> None:
        if cup not in self.compartments(state):
            raise IllegalAction("Not that one: take a compartment that glows.")
