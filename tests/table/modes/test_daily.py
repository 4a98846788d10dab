"""The daily game, and every way of getting a second try at it."""

import json
import shutil
from datetime import date, timedelta

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from tables import FRAIL, carried_on, do, lose, lower, memory_with, move, play_until, seen, settings_for, wait_for_turn

from archsim import Game, IllegalAction, Roll, load_record, load_toy, resume, save_record
from archsim.table.intents import AskHint, GoOn, Take, Undo
from archsim.table.memory import Memory
from archsim.table.modes import daily
from archsim.table.modes.carrying_on import latest_unfinished, mode_of_save, reopen
from archsim.table.modes.daily import Daily, result_of, share_text, streak
from archsim.table.modes.front_door import concede, waiting_daily
from archsim.table.modes.match import Practice
from archsim.table.remembered import DailyResult
from archsim.table.table import Table
from archsim.table.toys import playable, toy_name

DAY, A_DAY = date(2026, 3, 9), timedelta(days=1)


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    def turn_to(day):
        monkeypatch.setattr(daily, "today", lambda: day)

    turn_to(DAY)
    return turn_to


def started(steady_hand=True, person="Ann", placed=0):
    return played_to(Table(Daily(settings_for(), memory_with(steady_hand), person)), placed)


def played_to(table, placed):
    play_until(table, lambda state: state.pieces_placed >= placed)
    table.mode.settings.autosaves.flush()
    return table


def opened(path):
    """As the list of earlier games does, in another window."""
    others, memory = settings_for(), Memory()
    saved = reopen(path, others, memory)
    return Table(mode_of_save(saved, others, memory), saved.game, saved.file)


@pytest.fixture
def frail(monkeypatch):
    monkeypatch.setattr(daily, "playable", lambda _: load_toy(changes=FRAIL))


def kept(day=DAY):
    return result_of(Memory(), day).score


def waiting():
    return waiting_daily(settings_for(), Memory())


def test_it_has_the_date_for_its_seed_and_its_own_toy_and_no_hint_or_undo():
    table = started()
    play_until(table, lambda state: state.need == "place")
    assert (table.game.seed, toy_name(table.game.toy), seen(table).title) == (
        20260309,
        daily.DAILY_TOY,
        "Daily, 9 March",
    )
    assert not {AskHint, Undo} & seen(table).may


def test_a_game_that_is_left_waits_with_its_hand_and_scores_on():
    table = started(placed=1)
    table.leave()
    memory_with(steady_hand=False)
    assert waiting().file.path == table.save_file.path and not share_text(Memory())
    assert seen(played_to(carried_on(table), 2)).steady == {0}
    assert kept() == 2


def test_leaving_with_a_piece_in_the_hand_keeps_it_waiting():
    table = started(steady_hand=False)
    play_until(table, lambda state: state.need == "place")
    do(table, Take())
    table.advance(0.1)
    table.leave()
    played_to(carried_on(table), 1)
    assert kept() == 1


@pytest.mark.parametrize("again", [{}, {"steady_hand": False}, {"person": "Ben"}])
def test_a_second_game_is_practice_and_concedes_the_first(again):
    first = started(placed=1)
    second = started(placed=2, **again)
    assert seen(second).title.endswith("practice") and waiting() is None
    with pytest.raises(IllegalAction, match="another window"):
        played_to(first, 3)
    played_to(opened(first.save_file.path), 2)
    assert kept() == 1


def test_conceding_keeps_the_score_and_gives_a_result_to_share():
    table = started(placed=1)
    concede(waiting(), Memory())
    assert waiting() is latest_unfinished(settings_for(), Memory()) is None
    played_to(opened(table.save_file.path), 2)
    assert share_text(Memory()) == "archsim daily, 9 March 2026\n1 piece · steady hand"


def test_killing_the_window_in_a_move_takes_no_move_back():
    table = started(steady_hand=False, placed=1)
    play_until(table, lambda state: state.need == "place")
    do(table, Take())
    table.mode.settings.autosaves.flush()
    assert waiting() is None
    played_to(opened(table.save_file.path), 2)
    assert kept() == 1


def test_a_refused_move_is_not_taken_for_one_under_way():
    table = started()
    play_until(table, lambda state: state.need == "place")
    with pytest.raises(IllegalAction):
        do(table, type(table.game.legal_actions()[0])(999))
    table.mode.settings.autosaves.flush()
    assert waiting()


def test_of_two_windows_on_one_game_only_the_first_to_move_goes_on():
    one = started()
    other = opened(one.save_file.path)
    do(other, Roll())
    with pytest.raises(IllegalAction, match="another window"):
        do(one, Roll())
    assert (len(one.game.steps), seen(one).verdict.headline) == (1, "Played elsewhere")
    one.leave()
    played_to(other, 1)
    assert kept() == 1 and waiting()


def test_an_earlier_copy_put_in_the_saves_place_does_not_score(tmp_path):
    table = started()
    shutil.copy(table.save_file.path, tmp_path / "copy")
    played_to(table, 1)
    shutil.copy(tmp_path / "copy", table.save_file.path)
    played_to(opened(table.save_file.path), 2)
    assert kept() == 1


def test_rehearsing_a_copy_ends_the_game_that_scores():
    table = started(placed=1)
    Table(Practice(settings_for(("Ann",)), Memory()), resume(load_record(table.save_file.path)))
    assert waiting() is None and kept() == 1


@pytest.mark.parametrize(("players", "scores"), [(["Ann"], 0), (["Ann", "Ben"], 1)])
def test_rehearsing_the_seed_alone_is_the_days_first_game(players, scores):
    Table(Practice(settings_for(), Memory()), Game(playable(daily.DAILY_TOY), players, 20260309))
    started(placed=1)
    assert kept() == scores


def test_a_game_stays_its_own_days_past_midnight_and_leads_to_the_new_days(calendar, frail):
    table = started(steady_hand=False, placed=1)
    calendar(DAY + A_DAY)
    table = played_to(carried_on(table), 2)
    last = lose(table, 0)
    assert (last.title, last.offers[0].label, result_of(Memory())) == ("Daily, 9 March", "Today's game", None)
    do(table, GoOn())
    assert (played_to(table, 1).game.seed, kept(DAY + A_DAY), streak(Memory())) == (20260310, 1, 2)
    assert kept() >= 2 and "2 days in a row" in lose(table, 0).verdict.share


def test_a_new_days_game_concedes_the_one_before(calendar):
    table = started(placed=1)
    calendar(DAY + A_DAY)
    started()
    played_to(opened(table.save_file.path), 2)
    assert kept() == 1 and waiting().game.seed == 20260310


def test_the_shared_result_has_the_feather_light_placements_and_practice_does_not_change_it(frail):
    table = started(steady_hand=False)
    play_until(table, lambda state: state.need == "place")
    lower(table, 0.4, pause_s=0.6)
    table = carried_on(table)
    verdict = lose(table, 0).verdict
    assert verdict.share.endswith(" · 1 feather-light · real hand") and "1 feather-light" in verdict.line
    do(table, GoOn())
    again = lose(played_to(table, 3), 0).verdict
    assert again.share == verdict.share and "practice" in again.line


def test_a_daily_game_on_plastic_that_version_1_left_open_carries_on(data_folder):
    game = Game(playable("plastic"), ["Ann"], 20260309)
    game.act(Roll())
    (data_folder / "games").mkdir(parents=True)
    save_record(game.record(), data_folder / "games" / "left.json")
    unfinished = {"left.json": {"mode": "solo", "day": "2026-03-09"}}
    old = {"format": "archsim-memory", "version": 1, "steady_hand": True, "unfinished": unfinished}
    (data_folder / "memory.json").write_text(json.dumps(old))
    table = played_to(opened(waiting().file.path), 1)
    assert (toy_name(table.game.toy), seen(table).title, kept()) == ("plastic", "Daily, 9 March", 1)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([None, 0, 1, 9]), max_size=8))
def test_a_streak_is_the_run_of_played_days_up_to_today_or_yesterday(scores):
    memory = Memory()
    days = {DAY - ago * A_DAY: DailyResult(score=score) for ago, score in enumerate(scores) if score is not None}
    memory.remember(dailies=days)
    played = "".join("x" if score else "-" for score in scores)
    assert streak(memory) == len(played.removeprefix("-").split("-")[0])


@settings(
    max_examples=5, deadline=None, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    st.lists(st.tuples(st.sampled_from(["move"] * 4 + ["open", "start"]), st.integers(0, 3)), min_size=6, max_size=9)
)
def test_whatever_windows_do_no_move_is_tried_twice_while_the_game_still_scores(data_folder, doings):
    shutil.rmtree(data_folder, ignore_errors=True)
    tables, tried, second_try_at = [started()], set(), None
    for doing, index in doings:
        table = tables[index % len(tables)]
        if doing == "start":
            tables.append(started())
        elif doing == "open":
            tables.append(opened(table.save_file.path))
        elif wait_for_turn(table):
            step, before = len(table.game.steps), kept()
            try:
                move(table, table.game.legal_actions()[-1])
            except IllegalAction:
                continue
            second_try_at = before if step in tried and second_try_at is None else second_try_at
            tried.add(step)
            wait_for_turn(table)
            table.mode.settings.autosaves.flush()
        assert second_try_at is None or (kept() == second_try_at and waiting() is None)
