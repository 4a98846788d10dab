"""Whole games: the rules joined to the stepped world."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from archsim import (
    Bump,
    Choose,
    Empty,
    Game,
    IllegalAction,
    InputError,
    NameColour,
    Place,
    Roll,
    load_toy,
    save_record,
)
from archsim.game.bots.careful import CarefulBot
from archsim.game.bots.simple import RandomBot
from archsim.game.dice import dice_for
from archsim.physics.simulator import finish
from archsim.rules.state import POOL, SPILLED

CUBE, HOOK, KEYSTONE = 21, 43, 6
FEW_PIECES = {f"pieces.{kind}.count": 1 for kind in range(7)}


def rolled(colour, number=3, players="Ann,Ben", changes=None):
    """A game whose first roll, already made, shows this."""
    toy = load_toy(changes=changes)
    seed = next(seed for seed in range(10_000) if dice_for(toy, seed, 0, False) == (number, colour))
    game = Game(toy, players, seed)
    game.act(Roll())
    return game


def played(**settings):
    game = Game(**settings)
    game.play()
    return game


def snapshot(game):
    return game.state, game.world.poses(), game.world.owners, game.world.time_s, list(game.steps)


@pytest.mark.parametrize(("seed", "accuracy"), [(0, "standard"), (1, "standard"), (2, "fast"), (3, "fast")])
def test_a_bot_game_ends_and_the_rules_agree_with_the_world_throughout(seed, accuracy):
    game = Game(players=["bot:random"] * 3, seed=seed, accuracy=accuracy)
    for _ in range(1000):
        before = game.state
        assert {piece: cup for piece, cup in enumerate(before.where) if cup >= 0} == game.world.owners
        assert set(np.flatnonzero(~np.isnan(game.world.poses().pieces[:, 0]))) == set(game.world.owners)
        assert game.play_one()
        if game.outcome:
            break
    assert game.outcome == ("collapse", before.mover, game.collapse.describe())


def test_a_game_with_few_pieces_runs_through_removal_to_a_draw():
    game = played(toy=load_toy(changes=FEW_PIECES), players="bot:careful,bot:careful", seed=1)
    assert game.outcome[:2] == ("draw", None)
    assert (game.world.owners, game.state.pieces_placed) == ({}, 7)
    pairs = zip(game.steps, game.steps[1:], strict=False)
    assert all((now.dice.number is None) == before.state.removal for before, now in pairs if now.dice)


def test_a_fall_during_set_up_ends_the_game_without_a_loser():
    game = played(toy=load_toy(changes={"arch.friction": 0}))
    assert game.outcome[:2] == ("setup_fall", None)
    assert game.state.turns == 0


@pytest.mark.parametrize(
    ("action", "seat"),
    [
        (Roll(), None),
        (Choose(0), None),
        (Empty(KEYSTONE), None),
        (NameColour("red"), None),
        (Place(0), 1),
        (Place(CUBE), None),
        (Place(50), None),
        (Place(0, 0, 0.9), None),
        (Place(0, 0, 30), None),
        (Place(0, math.nan), None),
        (Place(0, "left"), None),
        (Bump(0, 2), None),
        (Bump(2, 0.5), None),
        ("roll", None),
    ],
    ids=str,
)
def test_an_illegal_action_changes_nothing_now_or_later(action, seat):
    game, untouched = rolled("blue"), rolled("blue")
    for each in (game, untouched):
        each.act(Place(CUBE))
    with pytest.raises(IllegalAction):
        game.act(action, seat)
    assert snapshot(game) == snapshot(untouched)
    for each in (game, untouched):
        each.act(Place(1, 1.0))
    assert snapshot(game) == snapshot(untouched)


def test_the_dice_pass_only_at_rest():
    game = rolled("blue", 1)
    motion = game.acting(Place(CUBE))
    next(motion)
    for action in (Roll(), Bump(1, 0.5)):
        with pytest.raises(IllegalAction, match="at rest"):
            game.act(action)
    assert {game.state.mover for _ in motion} == {0}
    assert game.state.mover == 1


def test_time_stands_still_for_rolls_and_choices():
    game = rolled("red")
    game.act(Choose(0))
    assert game.world.time_s == Game().world.time_s


def test_the_set_up_can_be_watched_again_and_no_action_is_taken_meanwhile():
    game = Game(players="Ann,Ben", seed=0)
    motion = game.setting_up()
    next(motion)
    assert game.world.poses().supports == (True, True)
    with pytest.raises(IllegalAction, match="at rest"):
        game.act(Roll())
    finish(motion)
    assert snapshot(game) == snapshot(Game(players="Ann,Ben", seed=0))


def test_a_piece_that_lands_in_another_compartment_is_fetched_back_to_the_pool():
    game = rolled("blue")
    game.act(Place(HOOK, across_cm=3.0))
    assert (game.state.where[HOOK], game.state.misses, game.state.to_place) == (POOL, 1, 3)
    assert game.world.owners == {}


def test_a_piece_hung_from_the_rim_counts():
    game = rolled("blue")
    game.act(Place(HOOK, across_cm=2.7))
    assert (game.state.where[HOOK], game.state.to_place) == (KEYSTONE, 2)


def test_a_piece_shaken_off_by_a_bump_is_out_of_the_game():
    game = rolled("red", changes={"play.piece_friction": 0.35, "arch.friction": 2, "play.bump_cm_s": 60})
    game.act(Choose(0))
    game.act(Place(CUBE, across_cm=-1.2, up_cm=2.9, lower=False))
    assert game.state.where[CUBE] == 0
    game.act(Bump(1, 1))
    assert (game.state.where[CUBE], game.outcome) == (SPILLED, None)


def test_a_bumper_who_fells_the_arch_out_of_turn_loses():
    game = rolled("blue", changes={"play.bump_cm_s": 100})
    game.act(Bump(1, -1), seat=1)
    assert game.outcome[:2] == ("collapse", 1)
    assert game.steps[-1].seat == 1


def test_an_unsettled_wait_is_noted_and_play_goes_on():
    game = rolled("red", 1, changes={"base.rolling_resistance_cm": 0})
    game.act(Choose(0))
    game.act(Place(CUBE))
    assert not game.steps[-1].settled
    assert (game.record().summary()["unsettled"], game.state.need, game.state.mover) == (1, "roll", 1)


def test_in_practice_a_bot_makes_the_neighbours_choice_and_hands_back():
    game = rolled("arch rival", players="Ann")
    assert game.play() is None
    assert (game.steps[-1].seat, game.state.need, game.state.decider) == (1, "place", 0)


def test_the_same_seed_gives_the_same_game_and_another_seed_another():
    assert played(seed=2).record() == played(seed=2).record()
    assert played(seed=2).steps != played(seed=3).steps


def test_the_same_seed_gives_the_same_file_in_another_process(tmp_path):
    players = "bot:random,bot:careful"
    script = (
        f"import sys, archsim; game = archsim.Game(players={players!r}, seed=2); game.play();"
        "archsim.save_record(game.record(), sys.argv[1])"
    )
    other_hash = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONHASHSEED": other_hash}
    subprocess.run([sys.executable, "-c", script, tmp_path / "there.json"], env=environment, check=True)
    save_record(played(players=players, seed=2).record(), tmp_path / "here.json")
    assert (tmp_path / "here.json").read_bytes() == (tmp_path / "there.json").read_bytes()


def test_a_watched_game_is_the_same_game():
    game = Game(seed=2)
    game.world.watched = True
    finish(game.setting_up())
    while not game.outcome:
        for _ in game.acting(game.bot_action()):
            game.world.poses()
    assert game.record() == played(seed=2).record()


def test_the_dice_are_the_same_whatever_the_players_do():
    games = [played(players=players, seed=3) for players in ("bot:random,bot:random", "bot:careful")]
    first, second = ([step.dice for step in game.steps if step.dice] for game in games)
    shared = min(len(first), len(second))
    assert shared >= 4
    assert first[:shared] == second[:shared]


def test_every_face_of_both_dice_comes_up_about_equally_often():
    toy = load_toy()
    numbers, colours = zip(*(dice_for(toy, 0, turn, False) for turn in range(4000)), strict=True)
    for rolls, faces in ((numbers, toy.dice.numbers), (colours, toy.dice.colours)):
        for face in faces:
            assert rolls.count(face) / 4000 == pytest.approx(faces.count(face) / len(faces), abs=0.025)


def test_trying_an_action_foretells_it_and_leaves_the_game_untouched():
    game = rolled("red")
    game.act(Choose(0))
    before = snapshot(game)
    trial = game.view().try_action(Place(CUBE))
    assert snapshot(game) == before
    game.act(Place(CUBE))
    assert trial.state == game.state
    assert trial.poses == game.world.poses()


@pytest.mark.parametrize(
    ("act", "reason"), [(lambda *_: Choose(99), "played illegally"), (lambda *_: 1 / 0, "ZeroDivisionError")]
)
def test_a_failing_bot_ends_the_game_in_error_without_a_loser(monkeypatch, act, reason):
    for bot in (RandomBot, CarefulBot):
        monkeypatch.setattr(bot, "act", act)
    outcome = played(seed=0).outcome
    assert outcome[:2] == ("error", None)
    assert reason in outcome.reason


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"players": ["bot:random"] * 9}, "1 to 8"),
        ({"players": "Ann,,Ben"}, "no name"),
        ({"players": "Ann,bot:carful"}, "Did you mean bot:careful"),
        ({"seed": -1}, "whole number"),
        ({"seed": 1.5}, "whole number"),
        ({"first": 2}, "cannot start"),
        ({"accuracy": "fien"}, "Did you mean fine"),
        ({"toy": load_toy(changes={"arch.solid": True})}, "no cups"),
    ],
)
def test_impossible_settings_are_refused(settings, reason):
    with pytest.raises(InputError, match=reason):
        Game(**settings)
