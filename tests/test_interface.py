"""The public names, called as a new user might: with numpy's values, with paths, and wrongly."""

import dataclasses
import inspect
import typing

import numpy as np
import pytest
from paths import FIXTURES

import archsim
from archsim import Bump, Choose, Game, InputError, NameColour, Place, Roll, World, check_record, load_record, resume

RECORD = FIXTURES / "record-v1.json"
ODD = [None, "x", b"x", -1.5, 10**400, float("nan"), [None], {"a": 1}, object(), np.array([[1.5, 2]]), 1j, print]


@pytest.fixture(scope="module")
def placing():
    game = Game(seed=3)
    while game.state.need != "place":
        game.play_one()
    return game


CALLS = {
    "Game toy": lambda game, odd: Game(odd),
    "Game players": lambda game, odd: Game(players=odd),
    "Game a player": lambda game, odd: Game(players=["Ann", odd]),
    "Game seed": lambda game, odd: Game(seed=odd),
    "Game first": lambda game, odd: Game(first=odd),
    "Game accuracy": lambda game, odd: Game(accuracy=odd),
    "Game rules": lambda game, odd: Game(rules=odd),
    "Rules": lambda game, odd: archsim.Rules(odd),
    "copy": lambda game, odd: game.copy(odd),
    "bot_action": lambda game, odd: game.bot_action(odd),
    "act": lambda game, odd: game.act(odd),
    "act seat": lambda game, odd: game.act(Place(0), odd),
    "act piece": lambda game, odd: game.act(Place(odd)),
    "act across": lambda game, odd: game.act(Place(0, odd)),
    "act up": lambda game, odd: game.act(Place(0, 0, odd)),
    "act angle": lambda game, odd: game.act(Place(0, 0, None, odd)),
    "act lower": lambda game, odd: game.act(Place(0, lower=odd)),
    "act bump seat": lambda game, odd: game.act(Bump(odd, 0.1)),
    "act bump strength": lambda game, odd: game.act(Bump(0, odd)),
    "hold piece": lambda game, odd: game.act(archsim.Hold(odd, [(0, 0, 40, 0)])),
    "hold path": lambda game, odd: game.act(archsim.Hold(0, odd)),
    "hold point": lambda game, odd: game.act(archsim.Hold(0, [odd])),
    "hold angle": lambda game, odd: game.world.hold(0, 3, [(0, 0, 40, odd)]),
    "by_hand": lambda game, odd: game.view().by_hand(odd),
    "by_hand speed": lambda game, odd: game.view().by_hand(Place(0), odd),
    "margin_g": lambda game, odd: game.view().margin_g(odd),
    "margin_g across": lambda game, odd: game.view().margin_g(Place(0, odd)),
    "try_action": lambda game, odd: game.view().try_action(odd),
    "try_action angle": lambda game, odd: game.view().try_action(Place(0, 0, None, odd)),
    "World toy": lambda game, odd: World(odd),
    "World accuracy": lambda game, odd: World(accuracy=odd),
    "from_poses poses": lambda game, odd: World.from_poses(None, odd, {}),
    "from_poses owners": lambda game, odd: World.from_poses(None, game.world.poses(), odd),
    "place piece": lambda game, odd: game.world.place(odd, 3),
    "place compartment": lambda game, odd: game.world.place(0, odd),
    "place across": lambda game, odd: game.world.place(0, 3, odd),
    "take_out": lambda game, odd: game.world.take_out(odd),
    "take_out a piece": lambda game, odd: game.world.take_out([odd]),
    "bump": lambda game, odd: game.world.bump(odd),
    "advance": lambda game, odd: game.world.advance(odd),
    "wait_for_rest": lambda game, odd: game.world.wait_for_rest(odd),
    "up_to": lambda game, odd: game.record().up_to(odd),
    "load_record": lambda game, odd: load_record(odd),
    "save_record": lambda game, odd: archsim.save_record(odd, "saved.json"),
    "save_record path": lambda game, odd: archsim.save_record(game.record(), odd),
    "check_record": lambda game, odd: check_record(odd),
    "resume": lambda game, odd: resume(odd),
    "resume players": lambda game, odd: resume(game.record(), odd),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_odd_argument_is_an_input_error_that_changes_nothing(call, placing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    refused = 0
    for odd in ODD:
        game = placing.copy()
        try:
            CALLS[call](game, odd)
        except InputError:
            refused += 1
            assert (game.record(), game.world.poses()) == (placing.record(), placing.world.poses())
    assert refused >= len(ODD) - 2  # None, a word or a number may be a fair value


def test_numpys_values_make_the_same_game_and_the_same_file(tmp_path):
    def played(whole, real, words):
        game = Game(players=words(["Ann", "Ben"]), seed=whole(5), first=whole(1))
        game.act(Bump(whole(0), real(0.25)), whole(0))
        game.act(Roll())
        game.act(Choose(whole(game.legal_actions()[0].compartment)))
        game.act(Place(whole(7), real(0.25), None, real(30), whole(1) == 1))
        archsim.save_record(game.record().up_to(whole(5)), tmp_path / "game.json")
        return (tmp_path / "game.json").read_bytes(), repr(game.summary()), repr(game.state)

    plain = played(int, float, list)
    assert played(np.int64, np.float32, np.array) == played(np.array, np.array, tuple) == plain


def test_a_world_takes_numpys_values():
    world = World()
    world.place(np.int32(21), np.uint8(3), np.float32(0.25))
    world.advance(np.float32(0.5))
    assert repr(world.owners) == "{21: 3}"
    world.take_out(np.array([21]))
    assert world.wait_for_rest(np.int64(15)).settled
    assert world.owners == {}


def test_a_colour_must_be_a_word():
    game = Game(
        archsim.load_toy(changes={f"pieces.{kind}.count": 1 for kind in range(7)}), "bot:careful,bot:careful", 1
    )
    while game.state.need != "name_colour":
        assert game.play_one()
    with pytest.raises(InputError, match="Name one of"):
        game.act(NameColour(np.array(["red", "green"])))
    game.act(NameColour(np.str_("red")))
    assert type(game.steps[-1].action.colour) is str


def test_a_toys_path_or_name_and_a_records_path_are_taken_for_the_thing_itself(tmp_path):
    (tmp_path / "mine.toml").write_text("arch.friction = 0.4")
    assert World(tmp_path / "mine.toml").toy == Game(str(tmp_path / "mine.toml")).toy != Game("classic").toy
    assert resume(RECORD).outcome == load_record(RECORD).state.outcome
    assert check_record(str(RECORD)) == check_record(load_record(RECORD))


def test_things_print_as_one_line_and_show_as_pictures(placing):
    for thing in (placing, placing.world, placing.record()):
        assert len(repr(thing)) < 100
        assert thing._repr_png_().startswith(b"\x89PNG")


def classes_in(hint):
    if typing.get_origin(hint):
        return {kind for argument in typing.get_args(hint) for kind in classes_in(argument)}
    return {hint} if isinstance(hint, type) and hint.__module__.startswith("archsim") else set()


def test_the_types_that_public_calls_return_are_exported():
    calls = [getattr(archsim, name) for name in archsim.__all__ if inspect.isfunction(getattr(archsim, name))]
    calls += [World.poses, World.thrust, World.wait_for_rest, World.advance, archsim.View.try_action]
    calls += [Game.play, Game.view, Game.record, Game.legal_actions, Game.bot_action]
    returned = {kind for call in calls for kind in classes_in(typing.get_type_hints(call)["return"])}
    for kind in [archsim.Record, archsim.Step, archsim.State, archsim.Rest, archsim.Collapse, archsim.Trial]:
        assert dataclasses.is_dataclass(kind) or issubclass(kind, tuple)
        returned |= {inner for hint in typing.get_type_hints(kind).values() for inner in classes_in(hint)}
    assert {kind.__name__ for kind in returned} - set(archsim.__all__) == set()
