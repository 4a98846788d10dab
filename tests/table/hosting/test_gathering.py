import time
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import FRAIL, gathering_for, lose, play_until, settings_for

from archsim import Bump, IllegalAction, InputError, Roll, check_record
from archsim.base.errors import printable
from archsim.base.names import MAX_NAME, is_bot
from archsim.table.hosting.chairs import STAND_IN_AFTER_S, guest_name
from archsim.table.hosting.gathering import ENDING_S, LONGEST_MOVE_S, Gathering
from archsim.table.hosting.remote_hand import Movement
from archsim.table.intents import GoOn
from archsim.table.memory import Memory
from archsim.table.modes.carrying_on import latest_unfinished
from archsim.table.modes.match import MatchTerms


def seated(players=("guest", "guest"), changes=None, **terms):
    gathering = gathering_for(players, changes, **terms)
    for name in ("Ann", "Ben")[: players.count("guest")]:
        gathering.sit(name.lower(), name)
    return gathering


def run(gathering, seconds):
    for _ in range(round(seconds * 10)):
        gathering.advance(0.1)


def run_until(gathering, done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        gathering.advance(0.1)
        time.sleep(0.0005)


def test_the_match_begins_when_the_last_seat_is_taken_and_no_name_is_ever_taken():
    gathering = gathering_for(("guest", "bot:random", "guest"))
    gathering.sit("one", " Ann ")
    gathering.sit("one", "Somebody else")
    assert not gathering.table and gathering.names == ["Ann", "Random bot", ""]
    gathering.sit("two", "Ann")
    assert gathering.table.game.players == ("Ann", "bot:random", "Ann")
    assert gathering.names == ["Ann 1", "Random bot", "Ann 3"]
    with pytest.raises(IllegalAction, match="you can watch"):
        gathering.sit("three", "Cy")


@pytest.mark.parametrize("players", [("guest",), ("Ann", "bot:random")])
def test_a_hosted_match_needs_a_guest_and_a_rival(players):
    with pytest.raises(InputError, match="two seats, and a guest"):
        gathering_for(players)


def test_starting_early_leaves_out_the_open_seats():
    settings = settings_for(("guest", "guest", "Cy", "guest"), steady={2})
    settings.first = 2
    gathering = Gathering(settings, Memory(), MatchTerms(), {0, 1, 3})
    with pytest.raises(IllegalAction, match="one of them a guest"):
        gathering.start_early()
    gathering.sit("ann", "Ann")
    gathering.start_early()
    game = gathering.table.game
    assert (game.players, game.first, gathering.mode.steady, gathering.mode.guests) == (("Ann", "Cy"), 1, {1}, {0})
    assert (settings.players, settings.steady) == (("guest", "guest", "Cy", "guest"), {2})


def test_every_game_has_a_fresh_seed_whatever_the_settings_say():
    gathering, seeds = seated(changes=FRAIL), []
    for _ in range(3):
        seeds.append(gathering.table.game.seed)
        gathering.table.begin(gathering.mode.next_game())
    assert gathering.settings.seed == 3
    assert min(seeds) > 10**6 and min(abs(a - b) for a in seeds for b in seeds if a is not b) > 10**6


def test_each_guest_is_addressed_on_their_own_screen_and_named_on_all_others():
    table = seated(("guest", "Cy", "guest")).table
    assert [table.moment(seat).prompt.line for seat in (0, 1, 2, None)] == [
        "Roll the dice",
        *["Ann: roll the dice"] * 3,
    ]
    assert table.person_in_turn == 1 and table.moment(None).bumpers == (0, 1, 2)
    assert seated(("guest", "Cy", "Di")).table.moment(None).bumpers == (0,)


def test_the_clock_waits_for_a_guest_who_is_away():
    gathering = seated(clock_s=8)
    run(gathering, 2)
    gathering.note_connected({"ben"}, 0)
    run(gathering, 30)
    assert (gathering.stopped_for, gathering.presence(0), len(gathering.table.game.steps)) == (0, "away", 1)
    gathering.note_connected({"ann", "ben"}, 0)
    run(gathering, 5.8)
    assert len(gathering.table.game.steps) == 1
    run(gathering, 0.4)
    assert gathering.table.game.steps[1].action == Roll()


def test_after_a_minute_a_bot_may_stand_in_until_the_guest_is_back():
    gathering = seated()
    table = gathering.table
    play_until(table, lambda state: state.need == "place" and state.mover == state.decider == 0)
    gathering.take(0, gathering.hand.grip)
    gathering.steer(0, gathering.hand.grip, Movement(0.2, 0, -0.5, 0))
    run(gathering, 0.3)
    gathering.note_connected({"ben"}, 0)
    steps, poses, turns = len(table.game.steps), table.live.poses, table.game.state.turns
    run(gathering, STAND_IN_AFTER_S - 1)
    for seat in (0, 1, 2):
        with pytest.raises(IllegalAction):
            gathering.let_bot_stand_in(seat)
    run(gathering, 1.2)
    assert table.live.poses is poses
    gathering.let_bot_stand_in(0)
    run_until(gathering, lambda: table.game.state.mover == 1 and table.live.awaits_person)
    assert table.game.steps[steps].put_away and table.game.state.turns == turns
    assert gathering.presence(0) == "stand_in" and check_record(table.game.record()) is None
    gathering.note_connected({"ann", "ben"}, 0)
    assert gathering.presence(0) == "here" and not gathering.may_stand_in(0)


def test_a_guest_who_is_connected_but_does_nothing_holds_the_others_up_for_a_minute_at_most():
    gathering = seated()
    run(gathering, STAND_IN_AFTER_S + 0.2)
    assert [gathering.may_stand_in(seat) for seat in (0, 1)] == [True, False]
    gathering.let_bot_stand_in(0)
    gathering.note_connected({"ann", "ben"}, 0)
    run_until(gathering, lambda: len(gathering.table.game.steps) > 1)
    gathering.welcome_back(0)
    assert not gathering.mode.stand_ins


def test_a_guest_who_keeps_coming_back_cannot_hold_one_move_up_for_ever():
    gathering = seated()
    for _ in range(round(LONGEST_MOVE_S / 30)):
        assert not gathering.may_stand_in(0)
        run(gathering, 30.1)
        gathering.welcome_back(0)
    gathering.let_bot_stand_in(0)
    gathering.connect(0)
    with pytest.raises(IllegalAction, match="took too long"):
        gathering.send(0, Roll())
    run_until(gathering, lambda: gathering.table.game.state.turns)
    gathering.welcome_back(0)
    assert not (gathering.mode.stand_ins or gathering.may_stand_in(0))


def test_a_guest_who_was_away_for_long_still_has_time_on_coming_back():
    gathering = seated()
    gathering.note_connected({"ben"}, 0)
    run(gathering, 2 * LONGEST_MOVE_S)
    gathering.note_connected({"ann", "ben"}, 0)
    run(gathering, STAND_IN_AFTER_S - 1)
    assert not gathering.may_stand_in(0)


def test_a_freed_seat_goes_to_the_next_who_asks():
    gathering = seated(("guest", "guest", "bot:random"))
    gathering.free(0)
    assert (gathering.seat_of("ann"), gathering.presence(0), gathering.may_stand_in(0)) == (None, "open", True)
    gathering.sit("cy", "Cy")
    assert gathering.table.game.record().players[0] == gathering.table.moment(1).names[0] == "Cy"
    assert gathering.mode.next_game().players[0] == "Cy"
    for seat in (2, 3, -1):
        with pytest.raises(IllegalAction):
            gathering.free(seat)


def test_everyone_sees_the_ending_and_guests_stay_out_of_the_hosts_records():
    gathering = seated(("guest", "Cy"), FRAIL)
    lose(gathering.table, 0)
    with pytest.raises(IllegalAction):
        gathering.send(0, GoOn())
    run(gathering, ENDING_S + 0.2)
    gathering.send(0, GoOn())
    assert gathering.mode.losers == [0] and not gathering.table.game.outcome
    assert list(Memory().now.results) == ["Cy"]


def test_the_fall_is_explained_once_however_many_look():
    table = seated(changes=FRAIL).table
    with mock.patch("archsim.table.prompts.explanation", return_value="It fell.") as explain:
        lose(table, 0)
        assert {table.moment(seat).verdict.why for seat in (0, 1, None)} == {"It fell."}
    assert explain.call_count == 1


def test_a_hosted_game_is_not_offered_as_one_for_a_single_screen():
    gathering = seated()
    gathering.send(0, Roll())
    assert latest_unfinished(gathering.settings, Memory()) is None


def test_a_guest_bumps_in_their_own_name_only():
    gathering = seated()
    with pytest.raises(IllegalAction):
        gathering.send(1, Bump(0, 1))
    gathering.send(1, Bump(1, 0.1))
    assert gathering.table.live.busy


def test_reactions_pass_and_cannot_be_spammed():
    gathering = seated()
    gathering.reactions.say(0, "Ooh!")
    gathering.reactions.say(0, "Ha!")
    assert (gathering.reactions.shown(0), gathering.reactions.shown(1)) == ("Ooh!", "")
    run(gathering, 3)
    assert gathering.reactions.shown(0) == ""


@given(st.text(max_size=60) | st.sampled_from(["BOT:careful", "\u202ebot:x", "\u200b", "a\x1b[2J", "a\u2028b"]))
def test_a_name_is_plain_text_on_one_line_or_is_refused(typed):
    try:
        name = guest_name(typed)
    except IllegalAction as error:
        assert str(error) == printable(str(error))
    else:
        assert name == printable(name).strip() and 0 < len(name) <= MAX_NAME and not is_bot(name.lower())
        assert len(name.splitlines()) == 1 and "\u202e" not in name
