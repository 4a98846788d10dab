import random

import pygame
import pytest
from quiz import Unhurried, words_shown
from window import Person, run_in_window

from archsim.cli import run
from archsim.party.menu import PartyMenu
from archsim.party.saving import load_party
from archsim.party.settings import PartySettings


def opened(kind, players="Ann,Ben,Cy"):
    person = Unhurried()
    menu = PartyMenu(person.app, PartySettings.checked(kind, None, players, 4))
    person.app.show(menu)
    person.app.frame(0)
    return person, menu


def test_a_whole_game_of_arrogance():
    person, _ = opened("arrogance")
    person.click_button("Fewer")
    person.click_button("Play")
    game, timed_out = person.scene.game, False
    while game.phase == "spin":
        person.click_button("Spin")
        person.wait(lambda: not person.scene.spinning_s)
        if game.head_to_head:
            person.press(pygame.K_h)
            person.click_button(game.players[game.bidding[game.spinner == game.bidding[0]]])
        else:
            assert game.topic not in words_shown(person)
            person.press(pygame.K_s)
            assert game.topic in words_shown(person)
            person.press(pygame.K_RETURN)
        person.press(*[pygame.K_UP] * game.spinner, pygame.K_RETURN)
        assert game.topic not in words_shown(person)
        person.press(pygame.K_1 + next(seat for seat in game.bidding if seat != game.bidder), pygame.K_RETURN)
        if timed_out:
            person.press(*[pygame.K_SPACE] * game.bid, pygame.K_RETURN)
        else:
            person.wait(lambda: not game.seconds_left, draw_every=100)
            person.click_button("Failed: pay out")
            timed_out = True
    assert (game.phase, game.round, sum(game.tokens)) == ("over", 2, 90)
    person.click_button("Back to the menu")
    assert isinstance(person.scene, PartyMenu)


def test_a_whole_game_of_trivia():
    person, _ = opened("trivia")
    person.press(pygame.K_RETURN)
    game = person.scene.game
    while game.phase != "over":
        before, used = len(game.moves), {move[0] for move in game.moves}
        offered = {move[0] for move in game.legal_moves()} - used
        if offered & {"attack", "skip", "trade"}:
            kind = min(offered & {"attack", "skip", "trade"})
            person.press(ord(kind[0]), *[pygame.K_1] * (1 + (kind == "trade")))
        elif "help" in offered:
            person.press(pygame.K_h, pygame.K_s, pygame.K_f, pygame.K_n)
        elif game.phase == "choose":
            wanted = game.held(game.turn, game.face_up[1].category) > game.held(game.turn, game.face_up[0].category)
            person.press(pygame.K_2 if wanted != ("trade" in used) else pygame.K_1)
        elif game.phase == "guess":
            person.click_button("1")
            person.type("2x"[len(game.guesses)])
            person.press(pygame.K_RETURN)
        elif game.phase == "steal":
            person.press(pygame.K_1)
        else:
            person.click_button(next(x for x in ("Show the answer", "Yes", "Right", "Go on") if x in person.labels()))
        assert len(game.moves) > before
    assert len({card.category for card in game.hands[game.winners[0]]}) == 5
    assert {move[0] for move in game.moves} >= {"attack", "steal", "skip", "trade", "help"}
    assert [move[1] for move in game.moves if move[0] == "guess"] == ["12", "1"]


def test_seven_people_play_as_teams_and_a_game_is_continued():
    person, menu = opened("arrogance", "A,B,C,D,E,F,G")
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    game = person.scene.game
    menu.close()
    later, _ = opened("arrogance")
    later.press(pygame.K_c)
    again = later.scene.game
    assert (again.players, again.phase, again.topic) == (("A & D & G", "B & E", "C & F"), game.phase, game.topic)
    assert again.stack == game.stack


def make_move(person, menu, choice):
    person.scene.do(person.scene.game.legal_moves()[choice])
    menu.close()


@pytest.mark.parametrize("kind", ["arrogance", "trivia"])
def test_two_windows_on_one_game_both_keep_their_moves(kind, data_folder):
    person, menu = opened(kind)
    person.press(pygame.K_RETURN)
    menu.close()
    other, other_menu = opened(kind)
    make_move(person, menu, 0)
    other.press(pygame.K_c)
    assert other.scene.game.moves == person.scene.game.moves
    for _ in range(2):
        make_move(other, other_menu, -1)
        make_move(person, menu, 0)
    played = [window.scene.game.moves for window in (person, other)]
    saved = [load_party(path).moves for path in data_folder.glob(f"{kind}/*.json")]
    assert played[0] != played[1]
    assert saved in (played, played[::-1])


@pytest.mark.parametrize(("text", "suffix", "said"), [("{", ".damaged", "set aside"), (None, ".json", "larger than")])
def test_only_a_damaged_save_is_set_aside(data_folder, text, suffix, said):
    (data_folder / "trivia").mkdir(parents=True)
    with (data_folder / "trivia/game.json").open("w") as file:
        file.write(text) if text else file.truncate(33 * 2**20)
    _, menu = opened("trivia")
    assert said in menu.message
    assert [path.suffix for path in data_folder.glob("trivia/game.*")] == [suffix]


def test_the_command_passes_on_its_deck_players_and_seed(tmp_path, data_folder):
    (tmp_path / "deck.csv").write_text("easy,hard\nFruit,Moons\n")
    arguments = ["party", "Arrogance", "--deck", tmp_path / "deck.csv", "--players", "Ann, Ben", "--seed", 9]
    run_in_window(arguments, lambda person: Unhurried(person.app).press(pygame.K_RETURN, pygame.K_RETURN))
    (saved,) = map(load_party, data_folder.glob("arrogance/*.json"))
    assert (saved.players, saved.seed, saved.deck, saved.moves) == (
        ("Ann", "Ben"),
        9,
        (("Fruit", "Moons"),),
        [("spin",)],
    )


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("trivia", 1, "no display"),
        ("trivial", 2, "Did you mean trivia?"),
        ("trivia --players Ann", 2, "2 to 8 people"),
        ("trivia --players Ann,Bot:random", 2, "no bots"),
        ("trivia --players Ann,,Cy", 2, "Seat 1 has no name"),
        ("arrogance --seed -1", 2, "seed"),
    ],
)
def test_the_command_says_why_it_cannot_start(no_display, capsys, arguments, status, cause):
    assert run(["party", *arguments.split()]) == status
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("encoding", "said"), [("cp1251", "taken to be Cyrillic: Реки, России"), ("utf-8", None)])
def test_a_guessed_code_page_is_said_with_words_to_check_it_by(tmp_path, encoding, said):
    (tmp_path / "deck.csv").write_bytes("easy,hard\nРеки России,Столицы стран Африки\n".encode(encoding))
    menu = PartyMenu(Person().app, PartySettings.checked("arrogance", tmp_path / "deck.csv", None, 4))
    assert said in menu.message if said else not menu.message


def test_a_party_menu_offers_no_hands():
    person, _ = opened("trivia")
    assert not [label for label in person.labels() if "hand" in label]


def test_a_held_key_dials_a_bid_but_counts_only_one_answer():
    person, _ = opened("arrogance")
    person.press(pygame.K_RETURN, pygame.K_RETURN)
    game = person.scene.game
    person.wait(lambda: not person.scene.spinning_s)
    if game.head_to_head:
        person.click_button("Ben")
    else:
        person.press(pygame.K_s, pygame.K_RETURN)
    person.hold(pygame.K_UP)
    person.hold(pygame.K_RETURN)
    assert game.bid > 3
    person.key_down(pygame.K_KP2 if game.bidder == 0 else pygame.K_KP1, mod=pygame.KMOD_NUM)
    person.press(pygame.K_KP_ENTER)
    person.hold(pygame.K_SPACE)
    assert (game.phase, game.tally) == ("listing", 1)


def test_an_arrow_points_at_a_card_and_only_enter_picks_it():
    person, _ = opened("trivia")
    person.press(pygame.K_RETURN)
    person.press(pygame.K_RIGHT, pygame.K_RIGHT)
    assert not person.scene.game.moves
    person.press(pygame.K_RETURN)
    assert (person.scene.game.moves, person.app.focus) == ([("pick", 1)], None)


def test_text_input_is_on_only_for_an_estimate(text_input):
    person, _ = opened("trivia")
    person.press(pygame.K_RETURN)
    game = person.scene.game
    chance = random.Random(1)
    while not (attacks := [move for move in game.legal_moves() if move[0] == "attack"]):
        person.scene.do(chance.choice(game.legal_moves()))
    person.app.frame(0)
    assert not text_input.on
    person.scene.do(attacks[0])
    person.app.frame(0)
    places = []
    for _ in range(2):
        assert text_input.on
        places.append(text_input.rectangle.x)
        person.type("12345")
        person.hold(pygame.K_BACKSPACE, frames=6, frame_s=0.07)
        person.press(pygame.K_RETURN)
    assert [move[1] for move in game.moves if move[0] == "guess"] == ["12", "12"]
    assert places[0] < places[1]
    assert not text_input.on
