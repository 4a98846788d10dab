"""Scripted people, who steer a real hand frame by frame and watch its meter."""

import cmath
import math

import numpy as np

from archsim.table.hands.meter import meter_of
from archsim.table.hands.real import RealHand
from archsim.table.live_game import LiveGame
from archsim.toy.position.poses import placed

FRAME_S = 1 / 60


def taken(game, piece, across_cm=0.0, angle_deg=0.0):
    """A live game in which the piece has just been taken, over the chosen cup's mouth."""
    live = LiveGame(game, lambda event: None, lambda game: None, lambda piece: 0j)
    hand = RealHand(live)
    hand.across_cm, hand.angle_deg = across_cm, angle_deg
    live.hold(hand.take(piece), game.state.decider)
    live.update(FRAME_S)
    return live


def piece_at(live):
    return complex(*live.poses.pieces[live.steering.piece, :2])


def in_cup(live, spot):
    return complex(placed(np.array([spot]), live.poses.blocks[live.steering.cup])[0])


def moving(live, velocity_cm_s, seconds):
    """Yields the meter in each frame."""
    for _ in range(round(seconds / FRAME_S)):
        if not live.steering:
            return
        live.steering.move(velocity_cm_s * FRAME_S)
        live.update(FRAME_S)
        if live.steering:
            yield meter_of(live)


def going_to(live, spot, speed_cm_s):
    way = in_cup(live, spot) - live.steering.goal
    yield from moving(live, way / abs(way) * speed_cm_s, abs(way) / speed_cm_s)


def easing(live, seconds=6.0):
    """Down until the arch has the weight, following the piece where it slides or turns."""
    for _ in range(round(seconds / FRAME_S)):
        if not (steering := live.steering):
            return
        steering.turn(0.05 * (live.poses.pieces[steering.piece, 2] - live.poses.grip.pose[2]))
        sideways = 6 * (piece_at(live) - steering.goal).real
        yield from moving(live, complex(sideways, -3 * (1.05 - meter_of(live).borne * meter_of(live).burden)), FRAME_S)


def gentle(live):
    """In along the cup's axis until it touches or is deep inside, and then eased down."""
    depth = live.game.world.geometry.blocks[live.steering.cup].height
    inwards = cmath.rect(6, math.radians(live.poses.blocks[live.steering.cup, 2] - 90))
    for meter in moving(live, inwards, depth / 6):
        yield meter
        if meter.state != "free":
            break
    yield from easing(live)


def rough(live, rng):
    """At walls, rims and the pile, anyhow, with pauses."""
    block = live.game.world.geometry.blocks[live.steering.cup]
    for _ in range(6):
        if live.steering:
            live.steering.turn(rng.uniform(-60, 60))
            spot = complex(rng.uniform(-1.3, 1.3) * block.mouth_half_width, rng.uniform(0, 1.1) * block.height)
            yield from going_to(live, spot, rng.uniform(3, 10))
            yield from easing(live, 0.8) if rng.random() < 0.5 else moving(live, 0, 0.3)


def let_go(live):
    """Whether the piece counts as placed, on an arch that stands."""
    before = live.game.state.pieces_placed
    if live.steering:
        live.steering.let_go()
    live.complete()
    return not live.game.collapse and live.game.state.pieces_placed > before
