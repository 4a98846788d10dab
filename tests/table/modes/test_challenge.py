import pytest
from tables import (
    do,
    memory_with,
    move,
    rest,
    seen,
    settings_for,
    wait_for_turn,
)

from archsim import Choose, IllegalAction, Place
from archsim.game.challenges.catalogue import bundled
from archsim.table.intents import GoOn, Retry
from archsim.table.memory import Memory
from archsim.table.modes.challenge import ChallengeMode, star_count
from archsim.table.table import Table


@pytest.fixture
def table():
    return Table(ChallengeMode(settings_for(), memory_with(steady_hand=True), bundled()))


def put(table, cups):
    for cup in cups:
        if wait_for_turn(table):
            do(table, Choose(cup))
            move(table, Place(table.game.state.pool[0]))
    rest(table)


def test_a_solved_challenge_keeps_its_stars_and_leads_to_the_next(table):
    put(table, [11])
    assert seen(table).prompt.line == "Get 4 pieces on  ·  1 of 4"
    with pytest.raises(IllegalAction):
        do(table, GoOn())
    put(table, [11, 11, 1])
    assert (seen(table).verdict.stars, [offer.label for offer in seen(table).offers]) == (3, ["Next", "Retry"])
    assert star_count(Memory()) == (3, 3 * len(bundled()))
    do(table, GoOn())
    assert seen(table).card.title == "Long lever"
    assert not table.mode.settings.autosaves.newest_first()


def test_it_is_retried_in_play_and_after_a_fall(table):
    start = seen(table).poses
    put(table, [1])
    do(table, Retry())
    assert seen(table).poses == start
    put(table, [1] * 4)
    assert (seen(table).verdict.headline, Memory().now.stars) == ("The arch fell", {})
    do(table, Retry())
    assert seen(table).poses == start
