import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim import IllegalAction
from archsim.party.trivia.rules import Card, Question, Trivia

YES, HARD, GUESS = Question("yes/no", "?", "yes"), Question("difficult", "?", "Oslo"), Question("estimate", "?", "0.3")


def cards(categories, *questions):
    return [Card(category, questions or (YES, GUESS)) for category in categories]


def table(*questions, hands=("", "", ""), deck="abcde" * 3):
    game = Trivia("ABCD"[: len(hands)], cards(deck, *questions), 0)
    game.hands = [cards(hand) for hand in hands]
    return game


def play(game, *moves):
    for move in moves:
        game.act(move)
    return game


def hands(game):
    return ["".join(sorted(card.category for card in hand)) for hand in game.hands]


def test_a_card_is_won_without_its_estimate_and_the_pool_is_refilled():
    game = table()
    card = game.face_up[1]
    play(game, ("pick", 1), ("say", True), ("judge", True))
    assert (game.hands[0], len(game.face_up), game.turn) == ([card], 2, 1)


def test_one_miss_removes_the_card():
    game = play(table(YES, YES), ("pick", 0), ("say", True), ("judge", True), ("say", False), ("judge", False))
    assert (game.hands[0], len(game.discards), game.turn) == ([], 1, 1)


def test_the_table_can_overrule_the_screen():
    game = play(table(), ("pick", 0), ("say", False))
    assert game.correct is False
    assert len(play(game, ("judge", True)).hands[0]) == 1


@pytest.mark.parametrize("then_right", [True, False])
def test_an_unaided_difficult_answer_earns_one_extra_turn(then_right):
    game = play(table(HARD, HARD), ("pick", 0), ("reveal",), ("judge", True), ("reveal",), ("judge", then_right))
    assert game.turn == 0
    assert play(game, ("pick", 0), ("reveal",), ("judge", False)).turn == 1


@pytest.mark.parametrize("truthful", [True, False])
def test_an_offer_makes_it_yes_or_no_and_earns_no_extra_turn(truthful):
    game = play(table(HARD, GUESS), ("pick", 0), ("help",), ("offer", truthful))
    assert (game.reader, game.legal_moves()) == (1, [("say", True), ("say", False)])
    assert play(game, ("say", True)).correct is truthful
    assert play(game, ("judge", True)).turn == 1


def test_an_open_question_has_no_offer_and_no_extra_turn():
    game = play(table(Question("open", "?", "x"), GUESS), ("pick", 0))
    assert game.legal_moves() == [("reveal",)]
    assert play(game, ("reveal",), ("judge", True)).turn == 1


def test_only_a_spare_card_skips_a_question():
    game = play(table(HARD, YES, hands=("aab", "", "")), ("pick", 0))
    with pytest.raises(IllegalAction):
        game.act(("skip", "b"))
    play(game, ("skip", "a"))
    assert (hands(game)[0], game.questions, game.extra_turn) == ("ab", [YES], False)


def test_three_alike_trade_for_one_other_and_the_turn_goes_on():
    game = table(hands=("aaabb", "", ""))
    assert {move[1:] for move in game.legal_moves() if move[0] == "trade"} == {("a", other) for other in "bcde"}
    assert (hands(play(game, ("trade", "a", "c")))[0], game.turn) == ("bbc", 0)


def test_all_five_categories_win_even_by_a_trade():
    game = play(table(hands=("aaaabcd", "", "")), ("trade", "a", "e"))
    assert (game.phase, game.winners) == ("over", [0])


@pytest.mark.parametrize(("held", "targets"), [(("a", "b"), []), (("", "b", "c"), []), (("a", "", "c"), [2])])
def test_an_attack_needs_three_players_and_a_card_on_each_side(held, targets):
    assert [move[1] for move in table(hands=held).legal_moves() if move[0] == "attack"] == targets


@pytest.mark.parametrize(
    ("defender", "attacker", "after"), [("9", "1", ["ab", "", "c"]), ("1", "9", ["", "ab", "c"]), ("0.1", "0.5", None)]
)
def test_the_closer_estimate_steals_and_a_tie_does_not(defender, attacker, after):
    game = play(table(hands=("a", "b", "c")), ("attack", 1))
    assert game.reader == 2
    assert not game.allows(("guess", "many"))
    play(game, ("guess", defender), ("guess", attacker))
    game.act(("award", game.closer))
    if after:
        game.act(*game.legal_moves())
    assert (hands(game), game.turn) == (after or ["a", "b", "c"], 1)


def test_an_attack_digs_for_an_estimate_and_needs_one():
    game = table(YES, YES, hands=("a", "b", "c"))
    assert not game.allows(("attack", 1))
    top = game.stack[0]
    game.stack += cards("e")
    assert play(game, ("attack", 1)).questions == [GUESS]
    assert game.stack[0] is top


@pytest.mark.parametrize(("held", "winners"), [(("aaa", "bc"), [1]), (("aab", "bc"), [0]), (("a", "b"), [0, 1])])
def test_an_empty_deck_ends_the_game(held, winners):
    game = table(hands=held, deck="abcde")
    for _ in range(5):
        play(game, ("pick", 0), ("say", False), ("judge", False))
    assert game.winners == winners


@given(st.integers(2, 8), st.integers(0, 10**6), st.integers(1, 20))
def test_random_play_ends_and_conserves_cards(seats, seed, each):
    rng = random.Random(seed)
    kinds = [(YES, GUESS), (HARD, YES), (HARD, HARD, GUESS)]
    deck = [Card(category, rng.choice(kinds)) for category in "abcde" * each]
    game = Trivia("ABCDEFGH"[:seats], deck, seed)
    while game.phase != "over":
        game.act(("guess", str(rng.randrange(3))) if game.phase == "guess" else rng.choice(game.legal_moves()))
        piles = [game.stack, game.face_up, game.discards, [game.card] * bool(game.card), *game.hands]
        assert sorted(id(card) for pile in piles for card in pile) == sorted(map(id, deck))
        assert len(game.moves) < 20 * len(deck)
    assert game.winners
