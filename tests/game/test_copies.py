"""Copying a game, and taking back an action that was interrupted."""

import copy
import itertools
import pickle
import signal
import sys
import threading
from functools import cache

import pytest

from archsim import (
    Bump,
    Game,
    IllegalAction,
    InputError,
    Place,
    check_record,
    load_record,
    load_toy,
    resume,
    save_record,
)
from archsim.physics.bodies.space import Space

WAYS = {
    "copy()": lambda game: game.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
}


def about_to_place(**settings):
    game = Game(**{"seed": 3} | settings)
    while game.state.need != "place" or game.state.pieces_placed < 4:
        assert game.play_one()
    return game


def finished(game):
    game.play()
    return game.record()


@cache
def undisturbed_ending():
    """The record of a game that was never copied or interrupted."""
    return finished(about_to_place())


@pytest.mark.parametrize("way", WAYS)
def test_a_copy_leaves_the_original_alone_and_ends_as_it_does(way):
    game = about_to_place()
    before, poses = game.record(), game.world.poses()
    ending = finished(WAYS[way](game))
    assert (game.record(), game.world.poses()) == (before, poses)
    assert ending == finished(game)


@pytest.mark.parametrize(
    ("accuracy", "changes"),
    [("fast", {}), ("standard", {}), ("fast", {f"pieces.{kind}.count": 2 for kind in range(7)})],
)
def test_a_game_that_is_copied_at_every_step_is_the_same_game(accuracy, changes):
    plain, copied = (Game(load_toy(changes=changes), "bot:random,bot:careful", 1, 0, accuracy) for _ in range(2))
    for game in (plain, copied):
        game.act(Bump(1, 0.3))
    while copied.play_one():
        copied = copied.copy()
    assert copied.record() == finished(plain)


def test_copying_steps_nothing(monkeypatch):
    game = about_to_place()
    monkeypatch.delattr(Space, "step")
    assert game.copy().world.poses() == game.world.poses()


def test_a_seed_gives_a_copy_other_dice_and_its_record_still_checks_and_resumes(tmp_path):
    game = about_to_place()
    twin, shared = game.copy(seed=99), len(game.steps)
    save_record(twin.record(), tmp_path / "fork.json")
    ours, theirs = finished(twin), finished(game)
    assert [step.dice for step in ours.steps[shared:] if step.dice][:2] != [
        step.dice for step in theirs.steps[shared:] if step.dice
    ][:2]
    assert (theirs.summary()["seed"], ours.summary()["seed"]) == (3, 99)
    assert finished(resume(tmp_path / "fork.json")) == ours
    save_record(ours, tmp_path / "end.json")
    assert load_record(tmp_path / "end.json") == ours
    assert check_record(tmp_path / "end.json") is None


class Counts:
    def __init__(self):
        self.decisions = 0

    def act(self, view):
        self.decisions += 1
        return view.legal_actions()[0]


def test_a_copy_has_its_own_bots():
    bot = Counts()
    twin = about_to_place(players=[bot, "bot:random"]).copy()
    decisions = bot.decisions
    twin.play()
    assert bot.decisions == decisions > 0


def test_a_bot_that_cannot_be_copied_is_named_as_the_cause():
    bot = Counts()
    bot.lock = threading.Lock()
    with pytest.raises(InputError, match=r"bot .* cannot be copied"):
        Game(players=[bot]).copy()


def test_a_game_in_mid_action_is_neither_copied_nor_blamed_on_a_bot():
    game = about_to_place()
    motion = game.acting(game.bot_action())
    next(motion)
    for attempt in (game.copy, game.play):
        with pytest.raises(IllegalAction, match="at rest"):
            attempt()
    assert game.outcome is None


@pytest.mark.parametrize("method", ["step", "add_shapes", "remove_shapes", "read"])
@pytest.mark.parametrize("by_bot", [False, True])
def test_ctrl_c_takes_the_action_back_and_the_game_goes_on_as_if_nothing_had_happened(monkeypatch, method, by_bot):
    game = about_to_place()
    usual, calls = getattr(Space, method), []

    def interrupted(*arguments):
        result = usual(*arguments)
        calls.append(method)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return result

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Space, method, interrupted)
        game.play() if by_bot else game.act(Place(game.state.pool[0]))
    assert game.world.poses() == game.steps[-1].poses
    assert finished(game) == undisturbed_ending()


@pytest.mark.parametrize("function", ["values_of", "ext_cpArbiterIteratorFunc", "renew"])
@pytest.mark.parametrize("line", [3, 4, 9])
def test_a_real_ctrl_c_at_a_delicate_moment_is_neither_lost_nor_harmful(function, line):
    game, lines = about_to_place(), itertools.count(1)

    def trace(frame, event, _):
        if event == "line" and frame.f_code.co_name == function and next(lines) == line:
            signal.raise_signal(signal.SIGINT)
        return trace

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.settrace(trace)
    try:
        with pytest.raises(KeyboardInterrupt):
            game.act(game.bot_action())
    finally:
        sys.settrace(None)
        signal.signal(signal.SIGINT, usual)
    assert finished(game) == undisturbed_ending()


def test_a_copy_shares_no_array_with_the_original():
    game = about_to_place()
    for step in game.copy().steps:
        step.poses.blocks[:] += 1
        step.owners.clear()
    assert check_record(game.record()) is None


def test_what_refers_to_a_game_refers_to_its_copy_in_a_deep_copy():
    bot = Counts()
    bot.game = game = Game(players=[bot, "bot:random"], seed=1)
    twin, world, other_bot = copy.deepcopy((game, game.world, bot))
    assert (other_bot.game, world) == (twin, twin.world)
    assert twin is not game
