"""Secrets stay secret, no press plays for the next person, and the right seat is lit."""

import json
import random
from functools import cache
from unittest.mock import patch

import pygame
import pytest
from paths import FIXTURES
from quiz import Unhurried, words_shown
from window import Person

from archsim.files.autosaves import Autosaves
from archsim.party.arrogance.scene import ArroganceScene
from archsim.party.launch import open_quiz
from archsim.party.settings import PartySettings
from archsim.party.trivia.scene import TriviaScene
from archsim.render.paint import theme

PHASES = [
    *(("arrogance", phase) for phase in ("spin", "duel", "bid", "ready", "listing", "race", "volley", "over")),
    *(("trivia", phase) for phase in ("choose", "question", "offer", "judge", "guess", "compare", "steal", "over")),
]


@cache
def deck(kind):
    return PartySettings.checked(kind, None, None, None).deck


def game_where(kind, wanted):
    for seed in range(500):
        game = PartySettings(kind, deck(kind), False, None, seed, rounds=1).new_game(("Ann", "Ben", "Cy"), 0)
        chance = random.Random(seed)
        while not wanted(game) and game.phase != "over":
            moves = game.legal_moves()
            game.act(("raise", 1) if ("raise", 1) in moves and chance.random() < 0.5 else chance.choice(moves))
        if wanted(game):
            return game
    raise AssertionError("no game got there")


def seated(kind, wanted, person=None):
    person, game = person or Person(), game_where(kind, wanted)
    scene = ArroganceScene if kind == "arrogance" else TriviaScene
    person.app.show(scene(person.app, game, Autosaves(kind), lambda: None, lambda: None))
    person.app.clock_s += 1
    person.app.frame(0)
    return person, game


def about_to_look(game):
    return game.phase == "bid" and game.bidder is None and not game.head_to_head


def game_buttons(person):
    return [button for button in person.app.buttons if button.key not in (pygame.K_m, pygame.K_ESCAPE)]


def test_the_first_bid_waits_for_the_look_and_there_is_no_second_look():
    person, game = seated("arrogance", about_to_look, Unhurried())
    person.press(pygame.K_RETURN, pygame.K_SPACE, pygame.K_RETURN)
    assert game.bidder is None
    assert game.topic not in words_shown(person)
    person.press(pygame.K_s)
    assert game.topic in words_shown(person)
    for bid in range(3):
        person.press(pygame.K_RETURN, pygame.K_s)
        assert game.bid == bid
        assert game.topic not in words_shown(person)


def test_no_button_shows_the_topic_in_a_game_continued_during_the_bidding():
    def bidding(game):
        return game.phase == "bid" and game.bid and not game.head_to_head

    person, _ = seated("arrogance", bidding)
    for index in range(len(game_buttons(person))):
        _, game = seated("arrogance", bidding, person)
        person.click(game_buttons(person)[index].box.centre)
        assert game.topic not in words_shown(person)


@pytest.mark.parametrize(("kind", "phase"), PHASES)
@pytest.mark.parametrize("by", ["mouse", "key", "focus"])
def test_drumming_on_any_button_makes_one_step(kind, phase, by):
    def state():
        return len(game.moves), person.scene.peeking, getattr(person.scene, "submenu", "")

    person, _ = seated(kind, lambda game: game.phase == phase)
    for index in range(min(len(game_buttons(person)), 4)):
        _, game = seated(kind, lambda game: game.phase == phase, person)
        button, states = game_buttons(person)[index], []
        person.app.focus = button.box.centre if by == "focus" else None
        for _ in range(3):
            if by == "mouse":
                person.click(button.box.centre)
            else:
                person.press(button.key if by == "key" and button.key else pygame.K_RETURN)
            states.append(state())
            person.app.clock_s += 0.3
        if phase != "listing" or game.phase != "listing":  # answers are counted as fast as they come
            assert states == [states[0]] * 3, button.label


@pytest.mark.parametrize("kind", ["arrogance", "trivia"])
def test_a_double_press_on_play_makes_no_move(kind):
    person = Person()
    open_quiz(kind, person.app, lambda: None)
    person.app.frame(0)
    if kind == "arrogance":
        person.press(pygame.K_RETURN, pygame.K_RETURN)
    else:
        person.click_button("Play")
        person.click(person.app.mouse)
    assert person.scene.game.moves == []


def test_a_bell_rings_straight_after_a_bid_and_answers_count_at_any_speed():
    person, game = seated("arrogance", about_to_look)
    person.press(pygame.K_s, pygame.K_RETURN, pygame.K_UP, pygame.K_UP)
    person.app.clock_s += 0.6
    person.press(pygame.K_RETURN, pygame.K_c, pygame.K_RETURN, pygame.K_SPACE, pygame.K_SPACE)
    assert (game.phase, game.bid, game.tally) == ("listing", 3, 2)


def test_the_digit_that_chose_the_defender_is_not_their_estimate():
    person, game = seated("trivia", lambda game: any(move[0] == "attack" for move in game.legal_moves()))
    person.press(pygame.K_a)
    person.key_down(pygame.K_1)
    person.type("1")
    assert (game.phase, person.scene.entry) == ("guess", "")
    person.key_up(pygame.K_1)
    person.key_down(pygame.K_1)
    person.type("1")
    assert person.scene.entry == "1"


def test_an_offer_needs_a_look_and_its_buttons_change_sides():
    person, spots = Unhurried(), set()
    for seed in range(12):
        _, game = seated("trivia", lambda game, seed=seed: game.phase == "offer" and game.seed >= seed, person)
        secret = f"The answer: {game.questions[0].answer}"
        person.press(pygame.K_t, pygame.K_f, pygame.K_RETURN)
        assert game.phase == "offer"
        assert secret not in words_shown(person)
        person.press(pygame.K_s)
        assert secret in words_shown(person)
        person.click_button("I offer the true one")
        spots.add(person.app.mouse)
        assert game.offered is True
        assert secret not in words_shown(person)
    assert len(spots) == 2


@pytest.mark.parametrize(("kind", "phase"), PHASES)
def test_whoever_must_act_is_lit(kind, phase):
    def telling(game):  # where the seat to light is not simply the one whose turn it is
        return game.phase == phase and (phase != "steal" or game.thief != game.turn)

    person, game = seated(kind, telling)
    role = {"spin": "spinner", "duel": "spinner", "ready": "bidder", "listing": "bidder", "guess": "defender"}
    role |= {"offer": "reader", "judge": "reader", "compare": "reader", "steal": "thief"}
    several = {"race": "tied", "over": "winners"}
    expected = getattr(game, several[phase]) if phase in several else [getattr(game, role.get(phase, "turn"))]
    canvas, edges = person.app.canvas, [box.at(0.5, 1) for box in person.scene.layout.seats]
    colours = [canvas.surface.get_at(canvas.pixel(edge))[:3] for edge in edges]
    assert [seat for seat in range(3) if colours[seat] == theme.WHITE] == expected
    if phase == "guess":
        game.act(("guess", "1"))
        assert game.actors == [game.turn]


@pytest.mark.parametrize("reduced", [True, False])
def test_reduced_motion_stills_the_spinner(reduced):
    person, _ = seated("arrogance", lambda game: game.phase == "spin")
    person.app.memory.remember(reduced_motion=reduced)
    person.press(pygame.K_RETURN)
    first = person.app.canvas.image().tobytes()
    person.app.frame(0.05)
    assert person.scene.spinning_s
    assert (person.app.canvas.image().tobytes() == first) == reduced


@pytest.mark.parametrize(("kind", "phase"), PHASES)
def test_nothing_moves_under_reduced_motion(kind, phase):
    person, game = seated(kind, lambda game: game.phase == phase)
    person.app.memory.remember(reduced_motion=True)
    person.scene.do(next(iter(game.legal_moves()), ("none",)))
    pictures = set()
    for _ in range(3):
        person.app.frame(0.1)
        pictures.add(person.app.canvas.image().tobytes())
    assert len(pictures) == 1


def heard(person, move):
    with patch.object(person.app.sounds, "play") as play:
        person.scene.do(move)
    return play.call_args.args[0]


@pytest.mark.parametrize(("made", "sound", "moods"), [(True, "praise", "gloat sad"), (False, "miss", "sad gloat")])
def test_the_faces_and_the_sound_say_who_won_the_pot(made, sound, moods):
    person, game = seated(
        "arrogance", lambda game: game.phase == "listing" and len(game.moves) < 9 and all(game.tokens)
    )
    rivals = game.bidder, game.challenger
    for _ in range(game.bid - (not made)):
        person.scene.do(("tally", 1))
    assert heard(person, ("settle",)) == sound
    assert [person.scene.mood(seat) for seat in rivals] == moods.split()


def test_no_face_or_sound_tells_whether_an_offer_is_true():
    person, signs = Person(), set()
    for truthful in (True, False):
        seated("trivia", lambda game: game.phase == "offer", person)
        signs.add((heard(person, ("offer", truthful)), *map(person.scene.mood, range(3))))
    assert len(signs) == 1


@pytest.mark.parametrize("kind", ["arrogance", "trivia"])
def test_a_released_save_goes_on_from_each_of_its_phases(kind, data_folder):
    save = json.loads((FIXTURES / f"{kind}-v1.json").read_text())
    last_before = {move[0]: index for index, move in enumerate(save["moves"])}
    (data_folder / kind).mkdir(parents=True)
    person = Unhurried()
    for count in last_before.values():
        (data_folder / kind / "old.json").write_text(json.dumps(save | {"moves": save["moves"][:count]}))
        open_quiz(kind, person.app, lambda: None)
        person.app.frame(0)
        person.press(pygame.K_c)
        game = person.scene.game
        assert len(game.moves) == count
        person.type("7")
        for _ in range(3):
            if len(game.moves) == count:
                buttons = [button for button in game_buttons(person) if button.label not in ("−", "+")]
                person.click(next((button for button in buttons if button.primary), buttons[0]).box.centre)
        assert len(game.moves) == count + 1, game.phase
        person.scene.close()
