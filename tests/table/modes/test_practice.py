from tables import FRAIL, do, lose, placing, play_until, rest, seen, table_for, wait

from archsim import check_record, load_record
from archsim.table.intents import AskHint, LetGo, Undo
from archsim.table.table import Table


def test_a_hint_readies_a_move_and_undo_takes_it_back_in_the_same_save():
    table = placing(players=("Ann",), steady=[0])
    before, autosaves = table.game.steps[-1], table.mode.settings.autosaves
    do(table, AskHint())
    wait(table, lambda: "Hint" in seen(table).notice)
    do(table, LetGo())
    rest(table)
    assert table.game.state.pieces_placed == 1
    do(table, Undo())
    assert (seen(table).state, seen(table).poses) == (before.state, before.poses)
    (path,) = autosaves.newest_first()
    assert [step.action for step in load_record(path).steps] == [step.action for step in table.game.steps]


def test_undo_replays_nothing_and_leaves_a_record_that_checks(monkeypatch):
    table = table_for(("Ann",))
    play_until(table, lambda state: state.pieces_placed > 2)
    game = table.game
    with monkeypatch.context() as patch:
        patch.delattr("archsim.physics.stepper.Stepper.stepping")
        do(table, Undo(), Undo())
    assert table.game.steps == game.steps[: len(table.game.steps)] != game.steps
    play_until(table, lambda state: state.pieces_placed > 3)
    assert check_record(table.game.record()) is None


def test_undo_reaches_back_past_where_a_game_was_continued():
    table = table_for(("Ann",))
    play_until(table, lambda state: state.pieces_placed)
    later = Table(table.mode, table.game.copy())
    do(later, Undo())
    assert later.game.state.pieces_placed == 0


def test_a_fall_can_be_taken_back():
    table = table_for(("Ann",), FRAIL)
    again, undo = lose(table, 0).offers
    do(table, undo.intent)
    assert (again.label, seen(table).fallen, seen(table).state.need) == ("Again", False, "roll")
