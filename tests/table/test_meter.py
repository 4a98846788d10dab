import random
from dataclasses import replace

import pytest
from positions import position
from steered_hands import easing, gentle, going_to, let_go, moving, piece_at, rough, taken

from archsim import load_toy
from archsim.table.hands.meter import meter_of
from archsim.table.hands.steering import LEASH_CM

BAR, CUBE, HOOK, KEYSTONE = 0, 22, 45, 6


def holding(piece=CUBE, cup=KEYSTONE, changes=None, **pose):
    toy = load_toy("plastic", changes)
    colour = toy.arch.compartment_colours[cup]
    return taken(position("Ann", toy, [], "place", colour, compartment=cup), piece, **pose)


def states(meters):
    return {meter.state for meter in meters}


def until_safe(meters):
    return any(meter.state == "safe" for meter in meters)


@pytest.mark.parametrize("cup", [0, 3, KEYSTONE, 12])
def test_a_gentle_hand_sees_the_ring_fill_and_turn_green_in_any_cup(cup):
    live, seen = holding(cup=cup), []
    assert until_safe(seen.append(meter) or meter for meter in gentle(live))
    assert (seen[0].state, seen[0].borne) == ("free", 0)
    assert any(meter.state == "touching" and 0.3 < meter.borne < 0.7 for meter in seen)
    assert let_go(live)


def test_a_piece_that_is_shoved_against_a_wall_is_never_safe():
    live = holding(changes={"base.fixed": True})
    list(going_to(live, 5j, 8))
    meters = list(moving(live, 2, 2))
    assert any(0.85 < meter.burden < 1.4 for meter in meters)
    assert states(meters) == {"free", "touching", "unsteady", "pressing"}


def test_a_piece_that_would_topple_off_a_rim_is_not_safe():
    live = holding(BAR, changes={"base.fixed": True})
    block = live.game.world.geometry.blocks[KEYSTONE]
    list(going_to(live, complex(block.mouth_half_width - 0.25, block.height + 1), 8))
    meters = list(moving(live, -1j, 1.6))
    assert any(meter.state == "unsteady" and meter.borne > 0.9 for meter in meters)
    assert not until_safe(meters)


def test_a_hook_that_hangs_on_a_rim_is_safe():
    live = holding(HOOK)
    block = live.game.world.geometry.blocks[KEYSTONE]
    list(going_to(live, 1j * (block.height + 1.5), 8))
    list(going_to(live, block.hull[2] + 1.5j, 8))
    assert until_safe(easing(live))
    assert piece_at(live).imag > live.poses.blocks[KEYSTONE, 1] + block.height - 1
    assert let_go(live)


def test_a_piece_that_the_arch_cannot_bear_is_never_safe():
    live = holding(cup=1, changes={"pieces.3.mass_g": 40, "arch.friction": 0.25})
    assert not until_safe(gentle(live))
    assert not let_go(live) and live.game.collapse


def test_green_goes_out_once_a_cup_moves_on_the_base():
    live = holding()
    assert until_safe(gentle(live))
    blocks = live.poses.blocks.copy()
    blocks[10, 0] += 0.03
    live.trail[-1] = live.poses = replace(live.poses, blocks=blocks)
    assert meter_of(live).state == "unsteady"


@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_rough_hand_has_done_green_means_that_the_piece_stays(seed):
    rng = random.Random(seed)
    live = holding(rng.randrange(50), rng.randrange(13))
    assert until_safe(rough(live, rng)) or until_safe(gentle(live))
    assert let_go(live)


def test_a_piece_that_is_carried_off_is_out_of_reach():
    assert list(moving(holding(), 20j, 0.6))[-1].state == "away"


def test_a_held_back_hand_presses_hard_but_comes_back_at_once():
    live = holding(changes={"base.fixed": True, "arch.friction": 1})
    pressed = list(moving(live, -15j, 2))[-1]
    assert pressed.state == "pressing" and pressed.burden > 2.5
    assert abs(live.steering.goal - piece_at(live)) < LEASH_CM + 0.6
    assert list(moving(live, 15j, 0.4))[-1].state == "free"


def test_a_jammed_piece_is_not_wound_up():
    live = holding(BAR, changes={"base.fixed": True, "arch.friction": 1})
    list(moving(live, -15j, 1))
    for _ in range(60):
        live.steering.turn(10)
        list(moving(live, -15j, 1 / 60))
    assert abs(live.steering.goal_deg - live.poses.pieces[BAR, 2]) < 90
