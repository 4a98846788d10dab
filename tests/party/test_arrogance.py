import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim import IllegalAction, InputError
from archsim.party.arrogance.rules import Arrogance, Topics, teams_of

DECK = [Topics(f"easy {n}", f"hard {n}") for n in range(3)]


def spun(result, seats=3, tokens=None, rounds=3):
    for seed in range(100):
        game = Arrogance("ABCDEF"[:seats], DECK, seed, rounds=rounds)
        game.tokens = list(tokens or game.tokens)
        game.act(("spin",))
        if ("head-to-head" if game.head_to_head else game.level) == result:
            return game


def play(game, *moves):
    for move in moves:
        game.act(move)


def listing(game, count):
    play(game, ("start",), *[("tally", 1)] * count, ("settle",))


def one_topic(game):
    """The spinner bids one token, and loses it."""
    game.act(("spin",))
    if game.head_to_head:
        game.act(game.legal_moves()[0])
    game.act(("raise", 1))
    game.act(("challenge", game.turn))
    listing(game, 0)


@pytest.mark.parametrize(("seats", "each"), [(2, 45), (3, 30), (4, 22), (5, 18), (6, 15)])
def test_ninety_tokens_are_shared_equally_and_leftovers_stay_out(seats, each):
    assert Arrogance("ABCDEF"[:seats], DECK, 0).tokens == [each] * seats


def test_more_than_six_play_in_teams():
    assert teams_of("ABCDEF") == tuple("ABCDEF")
    assert teams_of("ABCDEFG") == ("A & D & G", "B & E", "C & F")
    assert len(teams_of([str(n) for n in range(24)])) == 6
    with pytest.raises(InputError):
        Arrogance("ABCDEFG", DECK, 0)


@pytest.mark.parametrize(("level", "seconds"), [("easy", 30), ("hard", 60)])
def test_the_spinner_sets_the_topic_and_the_timer(level, seconds):
    game = spun(level)
    assert game.topic.startswith(level)
    play(game, ("raise", 1), ("challenge", 1), ("start",), *[("tick",)] * seconds)
    assert not game.allows(("tick",))


def test_the_drawer_must_open_and_an_illegal_move_changes_nothing():
    game = spun("easy")
    for move in (("pass",), ("challenge", 1), ("raise", 0), ("raise", 31), ("raise", True), ("spin",)):
        with pytest.raises(IllegalAction):
            game.act(move)
    assert (game.tokens, game.moves) == ([30] * 3, [("spin",)])


def test_raises_add_up_and_go_left():
    game = spun("easy")
    play(game, ("raise", 3), ("raise", 2))
    assert (game.bid, game.bidder, game.turn, game.tokens) == (5, 1, 2, [27, 28, 30])


def test_a_pass_costs_a_token_and_the_bell():
    game = spun("easy", 4)
    play(game, ("raise", 3), ("pass",), ("raise", 1), ("raise", 1), ("raise", 1))
    assert (game.tokens[1], game.bid, game.turn) == (21, 6, 2)
    assert not game.allows(("challenge", 1))


def test_nobody_passes_with_two_players_nor_as_the_last_opponent():
    two, three = spun("easy", 2), spun("easy")
    play(two, ("raise", 1))
    play(three, ("raise", 1), ("pass",))
    assert not two.allows(("pass",))
    assert not three.allows(("pass",))


def test_anyone_but_the_top_bidder_may_challenge_out_of_turn():
    game = spun("easy", 4)
    game.act(("raise", 1))
    assert [seat for seat in range(4) if game.allows(("challenge", seat))] == [1, 2, 3]


@pytest.mark.parametrize(("listed", "tokens"), [(5, [33, 29, 28]), (4, [25, 29, 36])])
def test_the_payouts(listed, tokens):
    game = spun("easy")
    play(game, ("raise", 5), ("pass",), ("challenge", 2))
    listing(game, listed)
    assert (game.tokens, game.spinner, game.phase) == (tokens, 1, "spin")


def test_a_debtor_pays_what_they_have_and_is_out_and_skipped():
    game = spun("easy", tokens=[45, 1, 44])
    play(game, ("raise", 1), ("challenge", 1))
    listing(game, 1)
    assert (game.tokens, game.out, game.spinner) == ([46, 0, 44], {1}, 2)


def test_a_bidder_who_is_all_in_stays_until_the_topic_is_settled():
    game = spun("easy", tokens=[2, 44, 44])
    play(game, ("raise", 2), ("raise", 1), ("raise", 1))
    assert {move[0] for move in game.legal_moves()} == {"pass", "challenge"}
    game.act(("challenge", 0))
    listing(game, 0)
    assert (game.tokens[0], game.out) == (4, set())


@pytest.mark.parametrize(("listed", "tokens"), [(3, [29, 30, 31]), (2, [32, 30, 28])])
def test_head_to_head_is_blind_closed_and_for_the_pot_alone(listed, tokens):
    game = spun("head-to-head")
    play(game, ("duel", 2, "hard"), ("raise", 1), ("raise", 2))
    assert not game.topic
    assert not game.allows(("pass",))
    assert not game.allows(("challenge", 1))
    game.act(("challenge", 0))
    assert game.topic.startswith("hard")
    listing(game, listed)
    assert game.tokens == tokens


def test_outbidding_a_rival_who_has_run_out_means_playing_the_topic():
    game = spun("head-to-head", tokens=[2, 44, 44])
    play(game, ("duel", 1, "easy"), ("raise", 2))
    assert game.allows(("challenge", 1))
    game.act(("raise", 1))
    assert (game.phase, game.bidder, game.challenger) == ("ready", 1, 0)


def test_holding_every_token_wins_at_once():
    game = spun("easy", 2)
    play(game, ("raise", 45), ("challenge", 1))
    listing(game, 0)
    assert (game.phase, game.winners, game.round) == ("over", [1], 1)


def test_after_the_agreed_rounds_the_richest_wins_though_the_deck_ran_out():
    game = Arrogance("ABC", DECK, 1, first=2, rounds=2)
    game.tokens, spinners = [20, 50, 20], []
    while game.phase == "spin":
        spinners.append(game.spinner)
        one_topic(game)
    assert (spinners, game.winners) == ([2, 0, 1] * 2, [1])


def test_a_tie_is_a_race_and_then_turns_on_a_hard_topic():
    game = Arrogance("AB", DECK, 1, rounds=1)
    one_topic(game)
    one_topic(game)
    assert (game.phase, game.reader, game.topic[:4]) == ("race", None, "hard")
    play(game, ("race", 1), ("answered",), ("stumped",))
    assert game.winners == [0]


def test_someone_outside_the_tie_reads_it():
    game = spun("easy", tokens=[40, 40, 10], rounds=1)
    game.spinner = game.turn = 2
    play(game, ("raise", 2), ("challenge", 0))
    game.tokens[1] += 2
    listing(game, 0)
    assert (game.tied, game.reader) == ([0, 1], 2)


@given(st.integers(2, 6), st.integers(0, 10**6), st.integers(1, 4))
def test_random_play_ends_and_conserves_tokens(seats, seed, rounds):
    game, rng = Arrogance("ABCDEF"[:seats], DECK, seed, seed % seats, rounds), random.Random(seed)
    while game.phase != "over":
        name = rng.choice(sorted({move[0] for move in game.legal_moves()}))
        game.act(rng.choice([move for move in game.legal_moves() if move[0] == name]))
        assert sum(game.tokens) + game.bid + game.forfeits == 90 // seats * seats
        assert min(game.tokens) >= 0
        assert len(game.moves) < 5000
    assert [game.tokens[seat] for seat in game.winners] == [max(game.tokens)]
