"""A position as one row of numbers from -1 to 1. It is made from a `View`, which holds no dice to come."""

import math

import numpy as np
from numpy.typing import NDArray

from archsim.game.bots.view import View
from archsim.game.policies.options import colours_of, pieces_by_kind
from archsim.rules.referee import MAX_SEATS
from archsim.rules.state import POOL
from archsim.statics.piles import fullness
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built
from archsim.toy.shape.plane import Floats
from archsim.toy.spec.colours import ARCH_RIVAL
from archsim.toy.spec.model import Toy

NEEDS = ("choose", "name_colour", "empty", "place")
SIGNED = ("tilt", "margin", "slip", "pieces")  # the other parts are never negative
PIECE_COLUMNS = 5  # its cup, across, up, cosine, sine
TILT_UNIT_DEG = 5.0  # a moderate lean; changing a unit spoils every trained policy
SLIP_UNIT = 0.1  # of the arch's thickness, and of a radian
# A margin's last bits depend on what its shared solver was asked before. Rounding keeps that out.
DECIMALS = 6


def squashed(value: float) -> float:
    """The value squeezed between -1 and 1. Unlike clipping, this can be undone."""
    return value / (1 + abs(value))


class Observer:
    """Turns a position into an array of numbers. `parts` says where each named part is in that array."""

    def __init__(self, toy: Toy) -> None:
        self._geometry = geometry = geometry_of(toy)
        self._colours, self._kinds = colours_of(toy), pieces_by_kind(toy)
        self._piece_g = sum(geometry.piece_masses) / len(geometry.piece_masses)
        self._most_rolled = max(toy.dice.numbers)
        self._built = as_built(geometry).blocks
        cups = len(geometry.blocks)
        sizes = {
            "need": len(NEEDS),
            "deciding": 1,
            "mover": MAX_SEATS,
            "seats": 1,
            "removal": 1,
            "arch_rival": 1,
            "colour": len(self._colours),
            "cup": cups,
            "to_place": 1,
            "misses": 1,
            "idle": 1,
            "tilt": 1,
            "margin": 1,
            "pool": len(self._kinds),
            "load": cups,
            "fullness": cups,
            "slip": 3 * cups,
            "pieces": PIECE_COLUMNS * len(geometry.shapes),
        }
        self.parts: dict[str, slice] = {}
        self.size = 0
        for name, size in sizes.items():
            self.parts[name] = slice(self.size, self.size + size)
            self.size += size
        self.low = np.zeros(self.size, np.float32)
        for name in SIGNED:
            self.low[self.parts[name]] = -1

    def observe(self, view: View, seat: int) -> NDArray[np.float32]:
        values = np.zeros(self.size)
        self._write_turn(values, view, seat)
        self._write_arch(values, view)
        self._write_pieces(values, view)
        return values.astype(np.float32)

    def _write_turn(self, values: Floats, view: View, seat: int) -> None:
        state, seats, rules, parts = view.state, view.referee.seats, view.referee.rules, self.parts
        if state.need in NEEDS:
            values[parts["need"]][NEEDS.index(state.need)] = 1
        if state.colour in self._colours:
            values[parts["colour"]][self._colours.index(state.colour)] = 1
        if state.compartment is not None:
            values[parts["cup"]][state.compartment] = 1
        values[parts["mover"]][(state.mover - seat) % max(seats, 2)] = 1
        values[parts["deciding"]] = state.decider == seat
        values[parts["seats"]] = seats / MAX_SEATS
        values[parts["removal"]] = state.removal
        values[parts["arch_rival"]] = state.dice is not None and state.dice.colour == ARCH_RIVAL
        values[parts["to_place"]] = state.to_place / (self._most_rolled + rules.penalty_pieces)
        values[parts["misses"]] = state.misses / (2 * rules.misses_allowed)
        values[parts["idle"]] = min(state.idle_turns / (rules.idle_rounds * seats), 1)

    def _write_arch(self, values: Floats, view: View) -> None:
        outcome = view.state.outcome
        fallen = outcome is not None and outcome.status in ("collapse", "setup_fall")
        margin = -1 if fallen else round(squashed(view.margin_g() / self._piece_g), DECIMALS)
        values[self.parts["margin"]] = margin
        values[self.parts["tilt"]] = squashed(view.tilt_deg / TILT_UNIT_DEG)
        if view.is_estimate:  # Nothing slips in the static engine.
            return
        (base_x, base_y, base_deg), (x, y, angle_deg) = view.poses.base, view.poses.blocks.T
        built_x, built_y, built_deg = self._built.T
        in_base = (x - base_x + 1j * (y - base_y)) * np.exp(-1j * np.radians(base_deg))
        shift = (in_base - built_x - 1j * built_y) / self._geometry.thickness_cm
        slips = np.column_stack([shift.real, shift.imag, np.radians(angle_deg - base_deg - built_deg)]) / SLIP_UNIT
        values[self.parts["slip"]] = (slips / (1 + abs(slips))).ravel()

    def _write_pieces(self, values: Floats, view: View) -> None:
        where, contents, geometry, parts = view.state.where, view.contents, self._geometry, self.parts
        values[parts["pool"]] = [where[own.start : own.stop].count(POOL) / len(own) for own in self._kinds]
        loads, fullnesses = values[parts["load"]], values[parts["fullness"]]
        rows = values[parts["pieces"]].reshape(-1, PIECE_COLUMNS)
        for cup, spots in enumerate(contents.spots):
            if not spots:
                continue
            block, cup_share = geometry.blocks[cup], (cup + 1) / len(loads)
            loads[cup] = squashed(sum(geometry.piece_masses[piece] for piece in sorted(spots)) / block.mass)
            fullnesses[cup] = squashed(fullness(contents, cup))
            for piece, (position, angle) in spots.items():
                across, up = position.real / block.height, (position.imag - block.floor) / block.height
                rows[piece] = cup_share, squashed(across), squashed(up), math.cos(angle), math.sin(angle)
