import pytest
from positions import LEFT, position, toy_for

from archsim import Choose, Game, IllegalAction, Place, load_toy
from archsim.game import hints
from archsim.game.danger import foresee
from archsim.game.hints import fate_of, hint

ON_THE_RIM = Place(21, 2.4)  # of the right foot, whose mouth faces sideways


def placing_in(cup, toy=None):
    game = Game(toy, "Ann,Ben", seed=0)
    game.state = game.state._replace(need="place", compartment=cup, to_place=1)
    return game


@pytest.mark.parametrize(("place", "stays"), [(Place(21), True), (ON_THE_RIM, False)])
def test_staying_in_is_what_the_game_then_finds(place, stays):
    game = placing_in(12)
    assert (fate_of(game.view(), place) == "stays") == stays
    assert foresee(game.view(), place).may_miss != stays
    game.act(place)
    assert (place.piece in game.world.owners) == stays


def test_a_careful_choice_that_falls_out_is_replaced(monkeypatch):
    monkeypatch.setattr(hints.CarefulBot, "act", lambda *_: ON_THE_RIM)
    game = placing_in(12)
    given = hint(game.view())
    game.act(given.action)
    assert game.world.owners == {given.action.piece: 12} and not given.no_way_in


def test_the_hint_says_when_there_is_no_way_in():
    """The end cup of a horseshoe faces downwards."""
    toy = load_toy(changes={"arch.embrace_deg": 215, "arch.thickness_cm": 7, "arch.friction": 1, "base.fixed": True})
    toy = toy.model_copy(
        update={"pieces": toy.pieces[3:4], "play": toy.play.model_copy(update={"piece_friction": 0.0})}
    )
    given = hint(placing_in(12, toy).view())
    assert given.no_way_in and not given.falls


def test_the_hint_says_when_every_way_in_fells_the_arch(monkeypatch):
    monkeypatch.setattr(hints, "MOST_FALLS", 2)
    game = position("bot:careful", toy_for(LEFT), [LEFT.near_red], "place", "green", compartment=LEFT.green)
    given = hint(game.view())
    assert given.falls and given.outlook.warn and not given.outlook.may_miss and not given.no_way_in
    assert fate_of(game.view(), given.action) != "stays"


def test_asking_again_gives_the_same_hint():
    view = placing_in(3).view()
    assert hint(view) == hint(view)


def test_a_cup_is_hinted_as_the_careful_bot_would_choose():
    view = position("bot:careful", toy_for(LEFT), [LEFT.near_red], "choose", "red").view()
    assert hint(view).action == Choose(LEFT.far_red)
    with pytest.raises(IllegalAction, match="Only a Place"):
        fate_of(view, Choose(LEFT.far_red))
