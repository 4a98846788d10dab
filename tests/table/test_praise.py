import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import FRAIL, carried_on, do, lose, lower, placing, rest, seen

from archsim.table.intents import GoOn, LetGo, PutBack, Take
from archsim.table.memory import Memory
from archsim.table.praise import LIMITS, PRAISE_S, Touch, praise_for


@pytest.mark.parametrize(
    ("hand", "word"),
    [
        ({"speed_cm_s": 0.4}, "Feather-light!"),
        ({"speed_cm_s": 0.4, "until": 0.3, "late_s": 0}, "Gentle!"),
        ({"speed_cm_s": 0.4, "until": 3}, ""),
        ({"speed_cm_s": 10}, ""),
    ],
    ids=["eased", "let go early", "pressed", "shoved"],
)
def test_a_placement_is_praised_for_a_moment_by_how_its_weight_came_on(hand, word):
    table = placing()
    events = lower(table, **hand)
    assert (seen(table).state.pieces_placed, seen(table).praise) == (1, word)
    assert [event.kind for event in events].count("praise") == bool(word)
    assert Memory().results_of("Ann").feathers == (word == "Feather-light!")
    table.advance(PRAISE_S)
    assert not seen(table).praise


@pytest.mark.parametrize(("steady", "intents"), [((), [Take(), LetGo()]), ((), [Take(), PutBack()]), ([0], [LetGo()])])
def test_a_drop_a_put_back_and_the_steady_hand_are_not_praised(steady, intents):
    table = placing(steady=steady)
    do(table, *intents)
    assert "praise" not in [event.kind for event in rest(table)]


def test_feathers_outlast_leaving_are_told_at_the_end_and_begin_again_with_each_game():
    table = placing(changes=FRAIL)
    lower(table, 0.4)
    table = carried_on(table)
    assert lose(table, 1).verdict.line.endswith("1 feather-light by Ann, a personal best.")
    do(table, GoOn())
    assert "feather" not in lose(table, 1).verdict.line
    assert (Memory().results_of("Ann").feathers, Memory().results_of("Ann").most_feathers) == (1, 1)


def test_practice_is_praised_but_keeps_no_record():
    table = placing(players=("Ann",))
    lower(table, 0.4)
    assert seen(table).praise and not Memory().now.results


TOUCHES = st.builds(Touch, *[st.floats(0, 2)] * 3)


@given(TOUCHES, TOUCHES)
def test_a_touch_that_is_softer_in_every_way_is_never_praised_less(one, other):
    best_first = [*LIMITS, ""]
    assert best_first.index(praise_for(Touch(*map(min, one, other)))) <= best_first.index(praise_for(one))
