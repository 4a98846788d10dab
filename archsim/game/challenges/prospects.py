"""Which of a challenge's stars can still be earned.

A star is given up only when it is certainly out of reach: by a figure that can only grow, by the moves that are still
needed, or by the balance of the weights that are left. No fall is foreseen, since that would give the puzzle away.
"""

import cmath
import math
from itertools import accumulate
from typing import Literal

from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import DECIMALS, Star
from archsim.game.challenges.referee import BOT
from archsim.rules.state import POOL
from archsim.statics.forecast import shared_statics
from archsim.toy.position.contents import Contents

StarState = Literal["earned", "open", "lost"]  # certain, still possible, or out of reach in this try
ROUNDING = 0.5 * 10**-DECIMALS
SHIFT_CM = 0.5  # the pieces that are on the arch are allowed to have moved this far by the end


def star_states(attempt: Attempt, *, steady: bool = False) -> tuple[StarState, ...]:
    """The goal's, and then the other two. `steady` says that the player has the steady hand."""
    stars = attempt.challenge.stars
    if attempt.solved:
        return "earned", *("earned" if attempt.meets(star) else "lost" for star in stars)
    if attempt.outcome or not _goal_within(attempt, math.inf):
        return "lost", "lost", "lost"
    return "open", *("open" if _is_open(attempt, star, steady) else "lost" for star in stars)


def _is_open(attempt: Attempt, star: Star, steady: bool) -> bool:
    match star.measure:
        case "moves":
            return _goal_within(attempt, star.at_most - attempt.moves)
        case "tilt_deg":
            return attempt.meets(star) if attempt.state.mover == BOT else _can_level(attempt, star.at_most, math.inf)
        case "added_g":
            return round(_least_added_g(attempt), DECIMALS) <= star.at_most
    return attempt.meets(star) and not (steady and star.takes_real_hand)


def _goal_within(attempt: Attempt, moves: float) -> bool:
    """False only if the goal cannot be reached in this many more moves."""
    goal, (figure, target), masses = attempt.challenge.goal, attempt.progress(), _pool_masses(attempt)
    match goal.kind:
        case "place" | "trap":
            return len(masses) <= moves
        case "empty":
            return len(masses) + target - figure <= moves
        case "hang":
            return target - figure <= min(len(masses), moves)
        case "load":
            totals = accumulate(sorted(masses, reverse=True), initial=figure)
            return any(total + ROUNDING >= target and count <= moves for count, total in enumerate(totals))
        case "level":
            return moves >= 1 and _can_level(attempt, target, moves)
        case "lean":
            return moves >= 1 and any(_can_turn(attempt, side, side * (target - ROUNDING), moves) for side in (-1, 1))
        case "stack":
            return moves >= 1


def _pool_masses(attempt: Attempt) -> list[float]:
    where, masses = attempt.state.where, attempt.world.geometry.piece_masses
    return [masses[piece] for piece in attempt.pool if where[piece] == POOL]


def _least_added_g(attempt: Attempt) -> float:
    goal, masses, added_g = attempt.challenge.goal, _pool_masses(attempt), attempt.measure("added_g")
    if goal.kind in ("place", "trap", "empty"):
        return added_g + sum(masses)
    at_least_g = added_g + min(masses, default=0)
    return max(at_least_g, goal.target) if goal.kind == "load" else at_least_g


def _can_level(attempt: Attempt, within_deg: float, moves: float) -> bool:
    return all(_can_turn(attempt, side, -side * (within_deg + ROUNDING), moves) for side in (-1, 1))


def _can_turn(attempt: Attempt, side: int, to_deg: float, moves: float) -> bool:
    """Whether the base might rest this far over to a side, or further. Both are positive to the right.

    Each move is given its greatest moment about the base's point of contact, as if all pieces fitted on the rim.
    """
    geometry, last, challenge = attempt.world.geometry, attempt.steps[-1], attempt.challenge
    statics, contents = shared_statics(geometry), Contents.from_poses(geometry, last.poses, last.owners)
    resistance_cm, leaning = geometry.toy.base.rolling_resistance_cm, cmath.rect(side, -math.radians(to_deg))

    def lever_cm(cup: int, place: complex) -> float:
        origin, turn = statics.places[cup]
        return ((origin + place * turn - statics.axle) * leaning).real

    loads = statics.loads(contents)
    whole_g = float(loads.masses.sum()) + statics.base_g
    moment = whole_g * ((statics.offset(loads) * leaning).real + resistance_cm)
    moment += SHIFT_CM * sum(geometry.piece_masses[piece] for piece in last.owners)
    pool = [piece for piece in attempt.pool if attempt.state.where[piece] == POOL]
    furthest_cm = max((lever_cm(cup, at) for cup in challenge.cups for at in geometry.blocks[cup].hull), default=0.0)
    gains = [geometry.piece_masses[piece] * (furthest_cm + 2 * geometry.shapes[piece].radius) for piece in pool]
    for cup in set(challenge.empty):
        gains.append(-sum(mass_g * lever_cm(cup, place) for _, mass_g, place in contents.burdens([cup])))
    best = sorted((gain for gain in gains if gain > 0), reverse=True)
    return moment + sum(best[: int(min(moves, len(best)))]) >= 0
