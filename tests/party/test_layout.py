"""Every state of both quizzes fits the smallest stages, and can be played with the arrows and Enter."""

import random
from itertools import combinations

import pygame
import pytest
from window import Person

from archsim.base.names import MAX_NAME
from archsim.files.autosaves import Autosaves
from archsim.party.arrogance.rules import Arrogance, Topics, teams_of
from archsim.party.arrogance.scene import ArroganceScene
from archsim.party.decks import MAX_TEXT
from archsim.party.menu import PartyMenu
from archsim.party.settings import MAX_PEOPLE, PartySettings
from archsim.party.trivia.rules import Card, Question, Trivia
from archsim.party.trivia.scene import TriviaScene
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import ARROWS, App

LONGEST_NUMBER = "-" + "8" * 15 + "." + "8" * 9
STATES = {
    "arrogance": "spin spinning duel look peek bid raised ready listing race volley over",
    "trivia": "choose attack trade take question skip offer peek judge marked guess compare steal over",
}


def longest(start, length=MAX_TEXT):
    return (f"{start} " + "Which mountain was measured " * 12)[:length]


def crowded_game(kind, seed):
    people = [longest(chr(65 + index), MAX_NAME) for index in range(MAX_PEOPLE)]
    if kind == "arrogance":
        return Arrogance(teams_of(people), [Topics(longest("Easy"), longest("Hard"))], seed, rounds=1)
    questions = [("difficult", longest("Answer")), ("yes/no", "yes"), ("estimate", LONGEST_NUMBER)]
    asked = tuple(Question(kind, longest(kind), answer) for kind, answer in questions)
    return Trivia(people[:8], [Card(longest(index % 5), asked) for index in range(100)], seed)


def states_of(game):
    """The states that can be shown now, each with what the scene must be told."""
    moves = {move[0]: move for move in game.legal_moves()}
    states = {game.phase: {"_looked": True}} | {
        kind: {"submenu": kind} for kind in ("attack", "trade", "skip") if kind in moves
    }
    if "trade" in moves:
        states["take"] = {"submenu": "trade", "giving": moves["trade"][1]}
    if game.phase == "bid" and game.bidder is None and not game.head_to_head:
        states |= {"spinning": {"spinning_s": 0.5}, "look": {}, "peek": {"peeking": True}}
    if game.phase == "bid" and game.forfeits:
        states["raised"] = {}
    if game.phase == "offer":
        states["peek"] = {"peeking": True}
    if game.phase == "judge":
        return {"judge" if game.correct is None else "marked": {}}
    if "attack" in states and len(game.players) > 2 and not all(game.hands):
        del states["attack"]  # wait for the longest list
    return states


def each_state(app, kind, new_game=crowded_game):
    """Plays random games, and shows each state once."""
    wanted = STATES[kind].split()
    for seed in range(300):
        game, chance = new_game(kind, seed), random.Random(seed)
        while wanted:
            for state, told in states_of(game).items():
                if state in wanted:
                    wanted.remove(state)
                    scene = ArroganceScene if kind == "arrogance" else TriviaScene
                    app.show(scene(app, game, Autosaves(kind), lambda: None, lambda: None))
                    vars(app.scene).update(told)
                    app.frame(0)
                    yield state
            if game.phase == "over":
                break
            moves = game.legal_moves()
            if seed:  # small bids lead to ties
                moves = [move for move in moves if move[0] != "raise" or move[1] == 1]
            move = next((m for m in (("raise", 1), ("judge", True)) if m in moves and chance.random() < 0.6), None)
            game.act(("guess", LONGEST_NUMBER) if game.phase == "guess" else move or chance.choice(moves))
    assert not wanted


def reached_by_arrows(person):
    """The centres of the buttons to which the arrows lead."""
    app, moves = person.app, list(person.scene.game.moves)
    app.focus = None
    person.press(pygame.K_RIGHT)
    reached = [app.focus]
    for centre in reached:
        for arrow in ARROWS:
            app.focus = centre
            app._key(arrow, False)
            reached += [app.focus] * (app.focus not in reached)
    assert person.scene.game.moves == moves
    return set(reached)


@pytest.mark.parametrize("kind", STATES)
@pytest.mark.parametrize("size", [(800, 450), (450, 800), (800, 800)])
def test_every_button_is_on_the_stage_clear_of_the_others_and_in_reach(kind, size, monkeypatch):
    def check(state):
        stage, boxes = app.canvas.box.grown(0.01), [button.box for button in app.buttons]
        assert app.canvas.box[2:] == size
        for box in boxes:
            assert stage.holds(box.at(0, 0)) and stage.holds(box.at(1, 1)), state
            assert min(box.width, box.height) >= 30, state
        assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])], state

    def text(canvas, words, at, size=18, *rest, **options):
        assert size >= 14, words
        return real_text(canvas, words, at, size, *rest, **options)

    real_text = Canvas.text
    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr(Canvas, "of_window", lambda surface, _: Canvas(surface, 1))
    person = Person(app := App(size))
    for state in each_state(app, kind):
        check(state)
        assert reached_by_arrows(person) == {button.box.centre for button in app.buttons}, state
    names = ",".join(longest(seat, MAX_NAME) for seat in range(8))
    app.show(PartyMenu(app, PartySettings.checked(kind, None, names, 1), lambda: None))
    app.frame(0)
    check("menu")
