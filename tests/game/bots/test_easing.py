"""The expert's real hand saves arches that a swing would bring down."""

import pytest
from positions import SIDES, finish_turn, position, toy_for

from archsim import Empty, Hold, Place
from archsim.game.bots.easing import eased_margin_g, eased_off, eased_on

EXPERT = "bot:expert"
pytestmark = pytest.mark.parametrize("side", SIDES, ids=["left", "right"])


def toy_of(side, mass_g):
    toy = toy_for(side)
    return toy.model_copy(update={"pieces": (toy.pieces[0].model_copy(update={"mass_g": mass_g}),)})


def test_a_piece_that_is_eased_on_stands_where_one_that_is_let_go_does_not(side):
    game = position(EXPERT, toy_of(side, 23.0), [], "place", "green", compartment=side.green)
    view, place = game.view(), Place(0)
    assert view.margin_g(place) < 0 < eased_margin_g(view.forecast(), view.forecast_of(place))
    assert view.try_action(place).collapse
    assert not view.try_action(eased_on(view, place)).collapse
    assert isinstance(game.bot_action(), Hold)
    assert not finish_turn(game)
    assert game.state.pieces_in(side.green)


def test_a_counterweight_that_cannot_go_at_once_is_lifted_out_a_piece_at_a_time(side):
    cups = [side.green, side.orange, side.orange, side.green]
    game = position(EXPERT, toy_of(side, 11.5), cups, "empty", "orange")
    view = game.view()
    assert view.try_action(Empty(side.orange)).collapse
    assert len(view.try_action(eased_off(view, side.orange)).state.pieces_in(side.orange)) == 1
    assert not finish_turn(game)
    assert sorted(game.world.owners.values()) == [side.green] * 2
