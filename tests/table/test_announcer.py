import numpy as np
import pytest
from tables import FRAIL, do, lose, move, placing, rest, seen, table_for, wait_for_turn

from archsim import Roll
from archsim.table.announcer import Creaks, closing_events
from archsim.table.intents import LetGo, MoveHand, Take
from archsim.table.tumble import LANDINGS_S, bounces


def creaks_of(strains):
    events = []
    creaks = Creaks(events.append)
    for strain in strains:
        creaks.hear(strain, 0.05)
    return events


def test_the_creak_rises_with_the_strain_and_stops_when_it_holds_or_eases():
    rising = creaks_of(np.linspace(0, 1, 40))
    assert len(rising) >= 3 and all(np.diff([event[1:3] for event in rising], axis=0).ravel() > 0)
    assert creaks_of([0.9] * 40) == creaks_of(np.linspace(1, 0, 40)) == creaks_of(np.linspace(0, 0.3, 40)) == []


def test_a_game_is_heard_as_it_goes_and_no_sound_tells_the_dice_early():
    table, kinds = table_for(steady=(0, 1)), set()
    while wait_for_turn(table):
        before, action = table.game.state, table.game.legal_actions()[-1]
        move(table, action)
        while seen(table).tumble_s > 0.1:
            assert {event.kind for event in table.advance(0.05)} <= {"dice", "bounce"}
        events, after = rest(table) + table.advance(0), table.game.state
        heard = {event.kind for event in events}
        kinds |= heard
        assert ("rival" in heard) == (isinstance(action, Roll) and after.dice.colour == "arch rival")
        handed_to = [] if after.decider in (before.decider, None) else [after.decider]
        assert [event.seat for event in events if event.kind == "turn"] == handed_to
    assert kinds >= {"bounce", "rival", "turn", "creak", "crash"}


@pytest.mark.parametrize(("aside_cm", "missed"), [(0, False), (4, True)])
def test_a_miss_is_heard(aside_cm, missed):
    table = placing()
    do(table, Take(), MoveHand(aside_cm, 0))
    for _ in range(15):
        table.advance(0.1)
    do(table, LetGo())
    assert ("miss" in [event.kind for event in rest(table)]) == missed == bool(table.game.state.misses)


@pytest.mark.parametrize("frame_s", [0.007, 0.1, 1])
def test_each_landing_is_heard_once_at_any_frame_rate(frame_s):
    table = table_for()
    do(table, Roll())
    events = [event for _ in range(int(1 / frame_s)) for event in table.advance(frame_s)]
    assert [event.kind for event in events].count("bounce") == sum(map(len, LANDINGS_S))
    assert len(bounces(0.8, 0, removal=True)) == len(LANDINGS_S[1])


def test_only_those_who_lost_hear_the_sad_tune_and_each_star_has_its_chime():
    table = table_for(changes=FRAIL)
    verdict = lose(table, 0).verdict

    def heard(seats, stars=None):
        return [event.kind for _, event in closing_events(table.game, verdict._replace(stars=stars), seats)]

    assert [heard([0]), heard([1]), heard([0, 1])] == [["lose"], ["win"], ["win"]]
    assert [heard([1], stars=0), heard([0], stars=2)] == [["lose"], ["star", "star"]]
