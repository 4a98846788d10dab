"""The prompt, and the faces round the table."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import FEW_PIECES, FRAIL, do, lose, placing, seen, table_for

from archsim import Choose, Game, Roll, load_toy
from archsim.rules.state import State
from archsim.table import moods, words
from archsim.table.intents import MoveHand, Pick, Take
from archsim.toy.spec.colours import ARCH_RIVAL

TOY, NAMES = load_toy(), ("Ann", "Ben")
ORANGE = TOY.arch.compartment_colours.index("orange")
PLACING = State("place", 0, 0, (), colour="orange", compartment=ORANGE, to_place=2)
CHOOSING = PLACING._replace(need="choose", compartment=None)


@pytest.mark.parametrize(
    ("state", "people", "begun", "line"),
    [
        (PLACING, [0], True, "Two more in orange"),
        (PLACING, [0, 1], False, "Ann: two in orange"),
        (PLACING._replace(decider=1, compartment=6), [0], False, "Ben: two in the keystone, for you"),
        (CHOOSING, [0], False, "Pick an orange cup for two"),
        (CHOOSING._replace(decider=1, colour=ARCH_RIVAL), [1], False, "ARCH RIVAL! Pick a cup for Ann"),
        (CHOOSING._replace(decider=1, colour=ARCH_RIVAL), [0], False, "ARCH RIVAL! Ben picks a cup for you"),
        (CHOOSING._replace(need="empty", removal=True), [0], False, "Empty an orange cup"),
    ],
)
def test_the_prompt(state, people, begun, line):
    assert words.instruction(TOY, NAMES, people, state, begun) == line


@settings(max_examples=4, deadline=None)
@given(st.integers(0, 1000))
def test_every_prompt_and_piece_of_news_is_short_and_has_no_figures(seed):
    game = Game(load_toy(changes=FEW_PIECES), seed=seed, accuracy="fast")
    while not game.outcome:
        before = game.state
        game.act(game.bot_action())
        news = words.news(game.referee, NAMES, before, game.steps[-1]) or ""
        for text in (news, words.instruction(game.toy, NAMES, [0, 1], game.state, True)):
            assert len(text) <= 48 and not re.search(r"\d|None|compartment|joint|close-up", text)


def test_faces_follow_the_move_and_the_fall_and_give_no_roll_away():
    table = table_for(changes=FRAIL)
    assert seen(table).moods == ("calm", "calm")
    do(table, Roll())
    assert seen(table).moods == ("watch", "watch")
    table = placing(changes=FRAIL)
    assert seen(table).moods == ("think", "watch")
    assert lose(table, 1).moods == ("gloat", "sad")


def test_everyone_winces_while_a_piece_is_held_over_a_strained_arch():
    table = placing(changes={"pieces.0.mass_g": 900})
    do(table, Pick(0), Take(), MoveHand(0, -12))
    faces = set()
    for _ in range(60):
        table.advance(1 / 60)
        faces.add(seen(table).moods)
    assert {("think", "watch"), ("wince", "wince")} <= faces


def test_a_rival_gloats_over_a_bad_cup_and_not_over_a_harmless_one():
    game = Game(load_toy("neon"), seed=2)
    while not (game.state.need == "choose" and game.state.decider != game.state.mover and game.state.pieces_placed > 5):
        game.act(game.bot_action())
    view, trappers = game.view(), []
    by_margin = sorted(game.referee.compartments(game.state), key=lambda cup: view.forecast_of(Choose(cup)).margin_g)
    for cup in (by_margin[0], by_margin[-1]):
        twin = game.copy()
        twin.act(Choose(cup))
        trappers.append(moods.trapper(twin))
    assert trappers == [game.state.decider, None]
