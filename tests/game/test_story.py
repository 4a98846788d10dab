from dataclasses import replace

import pytest
from positions import LEFT, position, toy_for
from slips import game_in, slipped

from archsim import Bump, Empty, Game, Hold, Place, load_toy
from archsim.game.story import story_of


def told(game, action):
    """The record first learns of the position that the test has set up."""
    world = game.world
    game.steps[-1] = replace(game.steps[-1], state=game.state, poses=world.poses(), owners=world.owners)
    game.act(action)
    return story_of(game.record())


def one_heavy_piece_left(**changes):
    return position("bot:careful", toy_for(LEFT), [LEFT.near_red], "place", "green", compartment=LEFT.green, **changes)


def test_a_standing_arch_has_no_story():
    assert story_of(Game(seed=0).record()) is None


def test_a_piece_that_rocks_the_arch_over():
    story = told(one_heavy_piece_left(), Place(1))
    assert (story.move, story.seat, story.for_seat, story.piece, story.cup) == ("placed", 0, None, 1, LEFT.green)
    assert story.rocked and story.slip is None


def test_a_neighbour_places_at_the_movers_risk():
    story = told(one_heavy_piece_left(decider=1, misses=3), Place(1))
    assert (story.seat, story.for_seat) == (1, 0)


@pytest.mark.parametrize(("mass_g", "cup"), [(150, 6), (22, 4)])
def test_a_slip_is_named_and_the_tilt_is_not_blamed_for_a_load(mass_g, cup):
    """In cup 4 the base does roll, but the weight alone is too much."""
    toy = load_toy(changes={"pieces.3.mass_g": mass_g})
    story = told(game_in(slipped(toy, 0.25), toy, need="place", compartment=cup, to_place=1), Place(21))
    assert story.slip.joint in (0, 6, 7, 13) and story.slip.cm > 0.15
    assert not story.rocked and (story.collapse.tilt_deg > 1) == (cup == 4)


def test_a_heavy_hand_is_told_from_a_gentle_one():
    heavy = one_heavy_piece_left()
    hold = heavy.view().by_hand(Place(1), speed_cm_s=8, beyond_cm=9)
    story = told(heavy, hold)
    assert (story.move, story.piece, story.cup) == ("pressed", 1, LEFT.green)

    gentle = one_heavy_piece_left()
    assert told(gentle, gentle.view().by_hand(Place(1), speed_cm_s=3, beyond_cm=0.1)).move == "placed"


def test_an_arch_may_go_while_the_piece_is_in_the_hand():
    toy = load_toy(changes={"pieces.3.mass_g": 150, "base.fixed": True})
    game = game_in(slipped(toy, 0.25), toy, need="place", compartment=4, to_place=1)
    assert told(game, game.view().by_hand(Place(21), speed_cm_s=1.5, beyond_cm=3)).move == "held"


def test_a_miss_that_fells_the_arch_is_told_as_one():
    toy = load_toy(changes={"pieces.3.mass_g": 150})
    game = game_in(slipped(toy, 0.25), toy, need="place", compartment=9, to_place=1)
    assert told(game, Place(21, 2.6)).move == "missed"


def test_taking_the_counterweight_out():
    def removing():
        return position("bot:careful", toy_for(LEFT), [LEFT.near_red, LEFT.far_red, LEFT.green], "empty", "red")

    story = told(removing(), Empty(LEFT.far_red))
    assert (story.move, story.cup, story.rocked) == ("emptied", LEFT.far_red, True)
    game = removing()
    x, y, angle = game.world.poses().pieces[1]
    story = told(game, Hold(1, [(0, x, y, angle), (0.5, x + 8, y + 5, angle)]))
    assert (story.move, story.piece, story.cup) == ("lifted", 1, LEFT.far_red)


def test_a_bump_is_the_bumpers_own():
    story = told(Game(load_toy(changes={"play.bump_cm_s": 100}), seed=0), Bump(1, 1.0))
    assert (story.move, story.seat, story.for_seat, story.rocked) == ("bumped", 1, None, False)
