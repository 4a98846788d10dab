"""How a game went, in one row."""

from dataclasses import dataclass
from typing import Self

from archsim.physics.collapse import Collapse
from archsim.rules.state import State


@dataclass(frozen=True)
class GameSummary:
    """How a game ended. The fields are the keys of a game's JSON."""

    seed: int
    status: str
    collapsed: bool
    loser: int | None
    turns: int
    pieces_placed: int
    spills: int
    cause: str | None
    joint: int | None
    tilt_deg: float | None
    removal: bool
    unsettled: int
    reason: str | None

    @classmethod
    def of(cls, seed: int, state: State, collapse: Collapse | None, unsettled: int) -> Self:
        outcome = state.outcome
        return cls(
            seed=seed,
            status=outcome.status if outcome else "unfinished",
            collapsed=collapse is not None,
            loser=outcome.loser if outcome else None,
            turns=state.turns,
            pieces_placed=state.pieces_placed,
            spills=state.spills,
            cause=collapse.cause if collapse else None,
            joint=collapse.joint if collapse else None,
            tilt_deg=round(collapse.tilt_deg, 2) if collapse else None,
            removal=state.removal,
            unsettled=unsettled,
            reason=outcome.reason if outcome else None,
        )
