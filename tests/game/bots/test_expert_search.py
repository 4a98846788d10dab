"""The lookahead's chances, in positions where every turn either stands or falls, so that they can be counted."""

import pytest
from positions import HEAVY_G, LEFT, LIGHT_G, toy_for
from pytest import approx

from archsim.game.bots.expert_search import CAREFUL, EVEN_ODDS, LATER_LOSS, TAKEOVER_RISK, lookahead_for
from archsim.statics.forecast import Forecast
from archsim.toy.geometry import geometry_of
from archsim.toy.position.contents import Contents
from archsim.toy.spec.colours import ARCH_RIVAL

FATAL_G = 27.0  # on the empty arch, it falls in the four outer cups of each side and stands in the middle five
GEOMETRY = geometry_of(toy_for(LEFT))
TEN_FACES = ("green",) * 3 + (ARCH_RIVAL,) * 2  # with the other five
ALWAYS_GREEN = ("green",) * 95
FORCED_OUTWARDS = 0.6  # green, orange or red
RIVAL = 0.2


def my_loss(masses, mine_next, seats=2, faces=TEN_FACES, eased=False, in_green=0):
    """With a pool of these masses, and so many pieces of next to no mass in the green cup."""
    toy = toy_for(LEFT, faces)
    pieces = [toy.pieces[0].model_copy(update={"mass_g": g, "count": 1}) for g in [*sorted(masses), *[0.1] * in_green]]
    geometry = geometry_of(toy.model_copy(update={"pieces": tuple(pieces)}))
    start = Forecast(Contents(geometry), 0.0).placing_all(range(len(masses), len(pieces)), LEFT.green).afresh()
    return lookahead_for(geometry).my_loss(start, list(range(len(masses))), seats, mine_next, eased)


def test_the_risk_falls_from_certain_through_even_to_none_as_the_margin_grows():
    weight = sum(block.mass for block in GEOMETRY.blocks)
    risks = [lookahead_for(GEOMETRY).risk(share * weight) for share in (-0.05, EVEN_ODDS, 0.05)]
    assert risks == approx([1, 0.5, 0], abs=1e-6)


@pytest.mark.parametrize(("mine_next", "loss"), [(True, 0), (False, LATER_LOSS)])
def test_where_nothing_can_fall_only_the_rest_of_the_game_counts(mine_next, loss):
    assert my_loss([LIGHT_G] * 4, mine_next) == approx(loss, abs=1e-4)


def test_my_risk_is_the_chance_of_being_forced_or_sent_to_a_fatal_cup():
    sent = CAREFUL + (1 - CAREFUL) * 8 / 12
    assert my_loss([FATAL_G] * 4, mine_next=True) == approx(FORCED_OUTWARDS + RIVAL * sent, abs=0.01)


def test_i_would_take_a_light_piece_if_there_is_one():
    assert my_loss([FATAL_G, LIGHT_G], mine_next=True) == approx(0, abs=1e-4)


def test_i_can_only_lose_if_the_next_player_gets_a_middle_cup_and_i_never_give_one():
    survives = 1 - FORCED_OUTWARDS - RIVAL
    assert survives * LATER_LOSS / 2 < my_loss([FATAL_G] * 4, mine_next=False) <= survives


def test_an_opponent_with_a_choice_of_pieces_sometimes_takes_the_fatal_one():
    survives = CAREFUL + (1 - CAREFUL) / 2
    assert my_loss([FATAL_G, LIGHT_G], False, faces=ALWAYS_GREEN) == approx(survives * LATER_LOSS, abs=0.01)


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_a_trap_that_springs_a_turn_too_late_is_shared_among_the_other_seats(seats):
    """The first heavy piece in the green cup stands, and the second falls."""
    expected = LATER_LOSS + (1 - LATER_LOSS) / (seats - 1)
    assert my_loss([HEAVY_G] * 4, False, seats, ALWAYS_GREEN) == approx(expected, abs=0.08)


def test_a_piece_that_only_its_swing_makes_fatal_is_no_risk_to_a_real_hand():
    swung, eased = (my_loss([23.0], True, faces=ALWAYS_GREEN, eased=eased) for eased in (False, True))
    assert swung > 0.9
    assert eased < 0.1


def test_a_full_cup_is_a_risk_even_where_nothing_can_fall():
    assert my_loss([LIGHT_G], True, faces=ALWAYS_GREEN, in_green=12) == approx(0.96 * TAKEOVER_RISK, abs=0.01)
