import hands
import pytest
from tables import do, memory_with, move, rest, seen, settings_for, wait_for_turn

from archsim import Choose, Empty, IllegalAction, Place
from archsim.game.challenges.catalogue import bundled
from archsim.game.challenges.challenge import load_challenge
from archsim.table.intents import GoOn, LetGo, Mark, Pick, Retry, Take
from archsim.table.memory import Memory
from archsim.table.modes.challenge import ChallengeMode, star_count
from archsim.table.table import Table

EASING = [entry for entry in bundled() if load_challenge(entry.path).stars[1].takes_real_hand]


def table_at(entries, steady):
    return Table(ChallengeMode(settings_for(), memory_with(steady), entries))


@pytest.fixture
def table():
    return table_at(bundled(), steady=True)


def put(table, cups):
    for cup in cups:
        if wait_for_turn(table):
            do(table, Choose(cup))
            move(table, Place(table.game.state.pool[0]))
    rest(table)


def states(table):
    return [star.state for star in seen(table).card.stars]


def test_a_solved_challenge_keeps_its_stars_and_leads_to_the_next(table):
    put(table, [10])
    goal, _, easing = seen(table).card.stars
    assert (goal, easing[1:]) == (("Get 4 pieces on", "1 of 4", "open"), ("real hand only", "lost"))
    with pytest.raises(IllegalAction):
        do(table, GoOn())
    put(table, [10, 10, 3])
    assert (seen(table).verdict.stars, [offer.label for offer in seen(table).offers]) == (2, ["Next", "Retry"])
    assert states(table) == ["earned", "earned", "lost"]
    assert star_count(Memory()) == (2, 3 * len(bundled()))
    do(table, GoOn())
    assert seen(table).card.title == "Long lever"
    assert not table.mode.settings.autosaves.newest_first()


def test_it_is_retried_in_play_and_after_a_fall(table):
    start = seen(table).poses
    put(table, [3])
    do(table, Retry())
    assert seen(table).poses == start
    put(table, [3] * 4)
    assert (seen(table).verdict.headline, states(table)) == ("The arch fell", ["lost"] * 3)
    assert star_count(Memory())[0] == 0
    do(table, Retry())
    assert seen(table).poses == start and states(table)[0] == "open"


@pytest.mark.parametrize("steady", [False, True], ids=["real", "steady"])
@pytest.mark.parametrize("entry", bundled(), ids=lambda entry: entry.name)
def test_agreeing_with_all_that_is_suggested_earns_no_star(entry, steady):
    """This is what Enter does."""
    table = table_at([entry], steady)
    while wait_for_turn(table, 1.0):
        moment = seen(table)
        if moment.state.need == "place" or Take in moment.may:
            do(table, *[Take()] * (Take in moment.may), LetGo())
        else:
            do(table, (Choose if moment.state.need == "choose" else Empty)(moment.ready.cursor))
    assert table.game.stars == 0


def test_at_least_five_third_stars_take_easing():
    assert len(EASING) >= 5


@pytest.mark.parametrize("hand", [hands.drop, hands.lower, hands.ease])
@pytest.mark.parametrize("entry", EASING, ids=lambda entry: entry.name)
def test_of_three_hands_that_make_the_same_moves_only_the_one_that_eases_earns_the_third_star(entry, hand):
    table = table_at([entry], steady=False)
    attempt, kinds = table.game, table.game.toy.all_pieces
    for stored in attempt.challenge.solution:
        if stored.piece and not attempt.outcome:
            do(table, Choose(stored.cup))
            do(table, Pick(next(piece for piece in attempt.state.pool if kinds[piece].shape == stored.piece)))
            hand(table)
        while not stored.piece and stored.cup in seen(table).cups:
            do(table, Mark(stored.cup))
            hand(table)
    assert states(table) == ["earned"] * 3 if hand is hands.ease else states(table)[2] == "lost"


def test_a_trap_that_fails_is_not_reported_as_a_full_count():
    table = table_at([entry for entry in bundled() if load_challenge(entry.path).goal.kind == "trap"], steady=True)
    while wait_for_turn(table):
        move(table, table.game.legal_actions()[0])
    assert not table.game.solved and seen(table).verdict.line == "It must stand for you, and fall for the bot."
