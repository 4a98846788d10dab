"""Playing a challenge's stored moves, exactly or with a person's errors."""

import cmath
import math
import random
from collections.abc import Iterable

from archsim.base.errors import IllegalAction
from archsim.game.bots.easing import eased_on
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.challenge import Challenge, StoredMove
from archsim.rules.actions import Choose, Empty, Hold, Place
from archsim.toy.position.paths import timed
from archsim.toy.spec.reading import load_toy

SLIP_CM, SLIP_DEG = 0.3, 6.0  # the most by which a person is taken to be off
ROUNDING = 1e-9  # g or cm
EASING_CM_S, CARRYING_CM_S = 0.5, 6.0
EASED_CM = 0.6  # about the stretch of the grip under a piece's weight


def play_stored_moves(attempt: Attempt, moves: Iterable[StoredMove]) -> Attempt:
    """Until they run out or the attempt is over. Then the bot moves, if there is one."""
    for move in moves:
        if attempt.outcome:
            break
        if move.piece:
            _put(attempt, move)
        elif move.by_hand:
            while move.cup in attempt.referee.compartments(attempt.state):
                attempt.act(_lifting(attempt, move))
        else:
            attempt.act(Empty(move.cup))
    attempt.play()
    return attempt


def fumbled(moves: Iterable[StoredMove], rng: random.Random, *, by_hand: bool = False) -> list[StoredMove]:
    """Each a little off in place and angle. With `by_hand`, all is done with the real hand."""
    return [
        move.model_copy(
            update={
                "across_cm": move.across_cm + rng.uniform(-SLIP_CM, SLIP_CM),
                "angle_deg": move.angle_deg + rng.uniform(-SLIP_DEG, SLIP_DEG),
                "by_hand": move.by_hand or by_hand,
            }
        )
        for move in moves
    ]


def blind_moves(challenge: Challenge, rng: random.Random) -> list[StoredMove]:
    """Any order and any cups, by the steady hand, near the middle of each cup."""
    pieces = [shape for shape, count in challenge.pool.items() for _ in range(count)]
    moves = [
        StoredMove(piece=piece, cup=rng.choice(challenge.cups), across_cm=rng.choice((-0.5, 0, 0.5)))
        for piece in rng.sample(pieces, len(pieces))
    ]
    return moves + [StoredMove(cup=cup) for cup in rng.sample(challenge.empty, len(challenge.empty))]


def nudged(challenge: Challenge, rng: random.Random, accuracy: str = "standard") -> Attempt:
    """As another machine's rounding might leave it: masses and start are off by a hair. A bot has other luck."""

    def off(value: float) -> float:
        return value + rng.uniform(-ROUNDING, ROUNDING)

    toy = challenge.own_toy()
    masses = {"arch.block_mass_g": toy.arch.block_mass_g, "base.mass_g": toy.base.mass_g}
    masses |= {f"pieces.{index}.mass_g": kind.mass_g for index, kind in enumerate(toy.pieces)}
    start = tuple(move.model_copy(update={"across_cm": off(move.across_cm)}) for move in challenge.start)
    toy = load_toy(toy, {key: off(mass_g) for key, mass_g in masses.items()})
    return Attempt(challenge.model_copy(update={"start": start}), accuracy, toy, seed=rng.randrange(1000))


def _put(attempt: Attempt, move: StoredMove) -> None:
    """After a miss, the next move starts with its own choice of cup."""
    piece = next((p for p in attempt.state.pool if attempt.toy.all_pieces[p].shape == move.piece), None)
    if piece is None:
        raise IllegalAction(f"The pool holds no {move.piece}.")
    if attempt.state.need == "place":
        attempt.act(Choose(attempt.state.chosen_compartment))
    attempt.act(Choose(move.cup))
    place = Place(piece, move.across_cm, None, move.angle_deg)
    attempt.act(eased_on(attempt.view(), place) if move.by_hand else place)


def _lifting(attempt: Attempt, move: StoredMove) -> Hold:
    """The top piece: take its weight slowly, then carry it out along the cup's axis, off it as the move says."""
    cup = move.cup
    spots, poses = attempt.world.contents.spots[cup], attempt.world.poses()
    piece = max(spots, key=lambda piece: spots[piece].position.imag)
    x, y, angle_deg = poses.pieces[piece].tolist()
    outwards = cmath.rect(1, math.radians(poses.blocks[cup, 2] + 90))
    clear_cm = attempt.world.geometry.blocks[cup].height + 2 * attempt.toy.play.reach_cm
    eased = complex(x, y + EASED_CM)
    legs = [(eased, EASING_CM_S), (eased + complex(clear_cm, -move.across_cm) * outwards, CARRYING_CM_S)]
    *first, (end_s, end_x, end_y, _) = timed(complex(x, y), legs, angle_deg)
    return Hold(piece, [*first, (end_s, end_x, end_y, angle_deg + move.angle_deg)])
