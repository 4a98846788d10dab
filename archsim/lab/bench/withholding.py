"""Figures of the static engine that its check contradicts. They are taken out of the rows, so no output has them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from archsim.game.summary import GameSummary
from archsim.rules.state import Outcome, State

# If the games themselves go otherwise, nothing that is counted from them holds.
Doubted = Literal["games", "causes", "joints"]
NAMES: dict[Doubted, str] = {"games": "all figures", "causes": "the causes", "joints": "the joints"}
REASON = "Withheld: the static estimate disagrees with stepped games."


def without(game: GameSummary, withheld: Collection[Doubted]) -> GameSummary:
    if "games" in withheld:
        return GameSummary.of(game.seed, State("over", 0, None, (), outcome=Outcome("error", None, REASON)), None, 0)
    if "causes" in withheld:  # The tilt would tell the cause.
        game = replace(game, cause=None, tilt_deg=None)
    if "joints" in withheld:
        game = replace(game, joint=None)
    return replace(game, reason=None) if game.collapsed else game  # A fall's reason names both.


def listed(withheld: Collection[Doubted]) -> str:
    return " and ".join(NAMES[figure] for figure in withheld)
