"""A real hand at a table, scripted. It goes by what a player sees: the cup and the ring on the piece."""

import cmath
import math

from tables import do, rest, seen

from archsim.table.intents import LetGo, MoveHand, PutBack, Take

FRAME_S = 1 / 30
CARRYING_CM_S, EASING_CM_S = 3.0, 0.6


def drop(table):
    """From the cup's mouth. In removal, snatch the piece out."""
    do(table, Take(), PutBack() if table.game.state.removal else LetGo())
    rest(table)


def lower(table):
    """Let go at the first touch. In removal, lift the piece at an ordinary speed."""
    do(table, Take())
    if table.game.state.removal:
        steer(table, -CARRYING_CM_S * inwards(table), lambda meter: not meter)
    else:
        steer(table, CARRYING_CM_S * inwards(table), lambda meter: meter.state != "free")
        do(table, LetGo())
    rest(table)


def ease(table):
    """Go on slowly from the first touch until the ring is green. In removal, take the piece's weight slowly."""
    do(table, Take())
    if table.game.state.removal:
        table.advance(0.2)
        steer(table, 1j * EASING_CM_S, lambda meter: meter.state == "free")
        do(table, PutBack())
    else:
        ease_in(table)
    rest(table)


def ease_in(table):
    steer(table, CARRYING_CM_S * inwards(table), lambda meter: meter.state != "free")
    for _ in range(600):
        moment = seen(table)
        meter, grip = moment.meter, moment.poses.grip
        if meter.state == "safe":
            do(table, LetGo())
            return
        # The hand goes down until the piece is borne, and gives way to any sideways push, as on a sloping floor.
        press = complex(*grip.press_g) / table.game.world.geometry.piece_masses[grip.piece]
        nudge(table, EASING_CM_S * (-1.05j - press) * 2)
    raise AssertionError("the ring never turned green")


def inwards(table):
    moment = seen(table)
    return cmath.rect(1, math.radians(moment.poses.blocks[moment.cup_in_play, 2] - 90))


def nudge(table, velocity_cm_s):
    do(table, MoveHand(velocity_cm_s.real * FRAME_S, velocity_cm_s.imag * FRAME_S))
    table.advance(FRAME_S)


def steer(table, velocity_cm_s, until):
    for _ in range(900):
        if not table.live.steering or until(seen(table).meter):
            return
        nudge(table, velocity_cm_s)
    raise AssertionError(f"the ring still shows {seen(table).meter}")
