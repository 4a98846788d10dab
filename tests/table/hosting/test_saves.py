import json
import os
import shutil

import pytest
from paths import ROOT
from tables import FRAIL, gathering_for, lose, play_until, rest

from archsim import InputError, Roll, check_record, load_record, save_record
from archsim.table.hosting.gathering import Venue
from archsim.table.hosting.remote_hand import Movement
from archsim.table.hosting.saves import HostedSaves, find_hosted, host_again
from archsim.table.intents import AskHint, GoOn
from archsim.table.memory import Memory

FIXTURE = ROOT / "tests/fixtures/hosted-v1.json"


def saved(gathering):
    saves = HostedSaves(gathering)
    saves.flush()
    assert not saves.trouble
    return saves.file.path


def again(path=None, screen=False, named=None):
    return host_again(find_hosted(path), Memory(), named, screen=screen)


def in_second_game():
    gathering = gathering_for(("guest", "Cy"), FRAIL, best_of=3, clock_s=30, hints=2)
    gathering.venue = Venue("127.0.0.1", 8713, "https://example.org/arch/")
    gathering.sit("ann", "Ann")
    lose(gathering.table, 0)
    gathering.table.go_on(GoOn())
    gathering.table.send(1, Roll())
    rest(gathering.table)
    gathering.table.send(gathering.table.game.state.decider, AskHint())
    return gathering


def test_a_match_comes_back_with_its_link_seats_score_and_dice():
    first = in_second_game()
    second = again(saved(first), screen=True)
    assert (second.link_secret, second.host_key, second.venue) == (first.link_secret, first.host_key, first.venue)
    assert (second.seat_of("ann"), second.presence(0), second.presence(1)) == (0, "away", "here")
    assert (second.terms, second.mode.losers, second.mode.hints_used.total()) == ((3, 2, 30), [0], 1)
    assert (second.table.game.seed, second.table.game.state) == (first.table.game.seed, first.table.game.state)
    play_until(second.table, lambda state: state.need == "roll" or state.misses)
    second.settings.autosaves.flush()
    assert second.table.save_file.path == first.table.save_file.path and not second.settings.autosaves.trouble
    assert check_record(load_record(second.table.save_file.path)) is None


@pytest.mark.parametrize("steps", [1, None])
def test_a_record_that_a_kill_left_out_of_step_is_mended_in_its_own_file(steps):
    first = in_second_game()
    path, file = saved(first), first.table.save_file.path
    record = first.table.game.record()
    first.table.game.act(first.table.game.legal_actions()[0])
    save_record(first.table.game.record().up_to(steps), file)
    second = again(path)
    saved(second)
    assert second.table.save_file.path == file and load_record(file).state == record.state


def test_a_lobby_comes_back_and_the_newest_is_found_without_a_path():
    with pytest.raises(InputError, match="No hosted match"):
        again()
    first = gathering_for(("guest", "guest", "bot:random"), best_of=5, hints=None)
    first.sit("ann", "Ann")
    saved(first)
    saved(gathering_for())  # newer, but nobody has joined it
    second = again()
    assert (second.table, second.names, second.terms) == (None, ["Ann", "", "Random bot"], (5, None, None))
    second.sit("ben", "Ben")
    assert second.table.game.toy == first.settings.toy


def test_a_finished_game_is_counted_once():
    first = gathering_for(changes=FRAIL, best_of=3)
    first.sit("ann", "Ann")
    first.sit("ben", "Ben")
    lose(first.table, 0)
    second = again(saved(again(saved(first))))
    assert second.mode.losers == [0] and second.table.moment(0).verdict
    second.table.go_on(GoOn())
    assert (second.table.game.first, second.table.moment(0).title) == (1, "Match · game 2 of 3")


def test_closing_in_a_guests_hold_makes_no_move_for_them():
    first = gathering_for()
    first.sit("ann", "Ann")
    first.sit("ben", "Ben")
    play_until(first.table, lambda state: state.need == "place")
    state = first.table.game.state
    first.take(state.decider, 0)
    first.steer(state.decider, 0, Movement(0.2, 0, -1, 0))
    first.advance(0.2)
    first.leave()
    assert again(saved(first)).table.game.state == state


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps each user's data folder private")
def test_only_its_owner_can_read_it_and_the_record_holds_no_secret():
    gathering = in_second_game()
    path = saved(gathering)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    gathering.free(0)
    assert saved(gathering).stat().st_mode & 0o777 == 0o600
    others = [other.read_text() for other in path.parent.parent.rglob("*.json") if other != path]
    assert len(others) == 3  # two records and the memory
    assert not any(secret in text for text in others for secret in (gathering.link_secret, gathering.host_key))


def test_a_games_record_leads_to_its_match(tmp_path):
    gathering = in_second_game()
    saved(gathering)
    assert again(gathering.table.save_file.path).link_secret == gathering.link_secret
    with pytest.raises(InputError, match="has no link or seats"):
        again(shutil.copy(gathering.table.save_file.path, tmp_path / "other.json"))


def test_a_save_never_runs_a_bots_code_unless_it_is_named_again():
    gathering = gathering_for(("guest", "bot:own_bots:Lightest"))
    path = saved(gathering)
    with pytest.raises(InputError, match=r"add --players guest,bot:own_bots:Lightest"):
        again(path)
    with pytest.raises(InputError, match="cannot be changed"):
        again(path, named="guest,guest")
    assert again(path, named="guest,bot:own_bots:Lightest").chairs[1].kind == "bot"


def test_the_first_version_opens_whole(tmp_path):
    gathering = again(shutil.copy(FIXTURE, tmp_path / "hosted.json"))
    assert gathering.link_secret == json.loads(FIXTURE.read_text())["link_secret"]
    assert gathering.venue == ("127.0.0.1", 8713, "https://example.org/arch/")
    assert (gathering.names, gathering.seat_of("ann"), gathering.presence(1)) == (["Ann", "Cy"], 0, "open")
    assert (gathering.terms, gathering.mode.losers, len(gathering.table.game.steps)) == ((3, 2, 30), [0], 2)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "newer hosted match"),
        ({"link_secret": ""}, "link_secret"),
        ({"record_name": "../../elsewhere.json"}, "record_name"),
        ({"record_name": None}, "another game"),
        ({"record": {"format": "archsim-record", "version": 2}}, "its record is damaged"),
        ({"first": 2}, "first seat"),
        ({"match": {"mode": "match", "losers": [7]}}, "a loser's"),
        ({"chairs": [{"kind": "guest", "player": "Ann", "holder": "ann"}] * 2}, "seats are not filled"),
        ({"chairs": [{"kind": "guest", "player": "", "holder": None}] * 2}, "seats are not filled"),
        ({"record": None}, "seats are not filled"),
        ({"accuracy": "exact"}, "accuracy"),
        ({"chairs": [{"kind": "screen", "player": "bot:os:system", "holder": None}] * 2}, "a bot has a person's seat"),
        ({"chairs": [{"kind": "guest", "player": "\x1b[2J", "holder": None}] * 2}, "control character"),
    ],
)
def test_a_damaged_save_is_refused_with_the_cause_and_left_as_it_is(tmp_path, change, message):
    (path := tmp_path / "hosted.json").write_text(text := json.dumps(json.loads(FIXTURE.read_text()) | change))
    with pytest.raises(InputError, match=message):
        again(path)
    assert path.read_text() == text


def test_a_finished_game_keeps_the_name_of_whoever_lost_it():
    first = gathering_for(changes=FRAIL)
    first.sit("ann", "Ann")
    first.sit("ben", "Ben")
    lose(first.table, 0)
    first.free(0)
    first.sit("cy", "Cy")
    second = again(saved(first))
    assert load_record(first.table.save_file.path).players == second.table.game.players == ("Ann", "Ben")
    second.table.go_on(GoOn())
    assert second.table.game.players == ("Cy", "Ben")
