"""The referee alone: rolls and physical results are handed in as values."""

import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archsim import Bump, Choose, Empty, Hold, IllegalAction, InputError, NameColour, Place, Roll, load_toy
from archsim.rules.referee import Referee
from archsim.rules.rulings import FIRST_RELEASE, TODAY, Rules
from archsim.rules.state import POOL, REMOVED, SPILLED, Dice, Fell, Stood
from archsim.toy.spec.colours import ARCH_RIVAL

TOY = load_toy()
COLOURS = TOY.arch.compartment_colours
KEYSTONE, REDS, GREENS = 6, [0, 5, 10], [2, 8]


class Play:
    """A game in which the test says what the dice show and where pieces land."""

    def __init__(self, seats=3, pieces=50, first=0, rules=TODAY):
        self.referee = Referee(seats, COLOURS, pieces, rules)
        self.state = self.referee.start(first)

    @property
    def owners(self):
        return {piece: cup for piece, cup in enumerate(self.state.where) if cup >= 0}

    @property
    def legal(self):
        return self.referee.legal_actions(self.state)

    def roll(self, number, colour):
        self.referee.check(self.state, Roll())
        self.state = self.referee.apply(self.state, Roll(), Dice(number, colour))
        return self

    def choose(self, cup):
        self.referee.check(self.state, Choose(cup))
        self.state = self.referee.apply(self.state, Choose(cup))
        return self

    def name(self, colour):
        self.referee.check(self.state, NameColour(colour))
        self.state = self.referee.apply(self.state, NameColour(colour))
        return self

    def rest(self, action, owners=None):
        self.referee.check(self.state, action)
        self.state = self.referee.apply(self.state, action, Stood(self.owners if owners is None else owners))
        return self

    def place(self, times=1):
        for _ in range(times):
            piece = self.state.pool[0]
            self.rest(Place(piece), self.owners | {piece: self.state.compartment})
        return self

    def miss(self, times=1):
        for _ in range(times):
            if self.state.need == "choose":  # the neighbour, taking over
                self.choose(self.state.compartment)
            self.rest(Place(self.state.pool[0]))
        return self

    def hold(self, piece, owners=None, put_away=False):
        self.referee.check(self.state, Hold(piece, ()))
        stood = Stood(self.owners if owners is None else owners, put_away)
        self.state = self.referee.apply(self.state, Hold(piece, ()), stood)
        return self

    def empty(self, cup):
        return self.rest(Empty(cup), {piece: own for piece, own in self.owners.items() if own != cup})

    def fall(self, action):
        return self.referee.apply(self.state, action, Fell("joint 3 slid")).outcome

    def refuses(self, action, reason, seat=None):
        with pytest.raises(IllegalAction, match=reason):
            self.referee.check(self.state, action, seat)


def removing(*where):
    """Seat 0 of three is about to roll in the removal phase, with the pieces in these compartments."""
    play = Play(pieces=len(where))
    play.state = play.state._replace(where=where, removal=True)
    return play


def test_a_game_starts_with_every_piece_in_the_pool_and_a_roll():
    play = Play()
    assert play.state.pool == list(range(50))
    assert play.legal == [Roll()]


@pytest.mark.parametrize("first", range(3))
def test_any_seat_may_start(first):
    state = Play(first=first).state
    assert (state.mover, state.decider) == (first, first)


@pytest.mark.parametrize("first", [-1, 3, 1.0, True, None])
def test_a_seat_that_does_not_exist_cannot_start(first):
    with pytest.raises(InputError, match="seats are 0 to 2"):
        Play(first=first)


@pytest.mark.parametrize("seats", [0, 9])
def test_a_game_has_one_to_eight_seats(seats):
    with pytest.raises(InputError, match="1 to 8"):
        Play(seats=seats)


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_the_dice_go_round_to_the_left(seats):
    play = Play(seats, first=1)
    movers = [play.roll(1, "blue").place().state.mover for _ in range(seats)]
    assert movers == [(2 + turn) % seats for turn in range(seats)]


@pytest.mark.parametrize("number", range(1, 6))
def test_the_number_die_sets_how_many_pieces_go_into_the_one_compartment(number):
    play = Play().roll(number, "red").choose(5).place(number - 1)
    assert (play.state.need, play.state.decider) == ("place", 0)
    play.refuses(Choose(0), "must place a piece")
    assert len(play.place().state.pieces_in(5)) == number
    assert (play.state.need, play.state.decider) == ("roll", 1)


def test_the_roller_picks_among_the_compartments_of_the_rolled_colour():
    play = Play().roll(2, "red")
    assert (play.state.decider, play.legal) == (0, [Choose(cup) for cup in REDS])
    play.refuses(Choose(GREENS[0]), "is green; it must be red")


def test_any_piece_in_the_pool_may_be_taken_but_no_other():
    play = Play().roll(2, "blue").place()
    assert play.legal == [Place(piece) for piece in range(1, 50)]
    play.refuses(Place(0), "not in the pool")


def test_blue_goes_straight_to_the_keystone():
    state = Play().roll(2, "blue").state
    assert (state.need, state.compartment, state.decider) == ("place", KEYSTONE, 0)


def test_on_arch_rival_the_left_neighbour_chooses_and_the_roller_places():
    play = Play(first=2).roll(2, ARCH_RIVAL)
    assert (play.state.mover, play.state.decider) == (2, 0)
    play.refuses(Choose(3), "seat 0 must choose", seat=2)
    assert (play.choose(3).state.decider, play.state.compartment, play.state.to_place) == (2, 3, 2)
    assert play.fall(Place(0)).loser == 2


def test_on_arch_rival_every_compartment_but_the_keystone_may_be_chosen():
    play = Play().roll(2, ARCH_RIVAL)
    assert play.legal == [Choose(cup) for cup in range(13) if cup != KEYSTONE]
    play.refuses(Choose(KEYSTONE), "keystone")


@pytest.mark.parametrize("landed", [{}, {0: 7}], ids=["on the table", "in another compartment"])
def test_a_miss_returns_to_the_pool_and_does_not_count(landed):
    state = Play().roll(1, "blue").rest(Place(0), landed).state
    assert (state.where[0], state.to_place, state.pieces_placed, state.misses) == (POOL, 1, 0, 1)
    assert state.outcome is None


def test_by_the_first_rulings_the_neighbour_just_places_all_that_remain():
    play = Play(rules=FIRST_RELEASE).roll(3, "blue").miss().place().miss()
    assert play.state.decider == 0
    assert play.miss().state.decider == 1
    assert play.place().state.decider == 1
    state = play.place().state
    assert (state.need, state.mover, state.misses, state.pieces_placed) == ("roll", 1, 0, 3)


def test_the_neighbour_places_at_the_movers_risk():
    assert Play().roll(1, "blue").miss(3).choose(0).fall(Place(0)).loser == 0


def test_six_misses_end_the_turn():
    play = Play().roll(2, "blue").miss(5)
    assert (play.state.need, play.state.decider) == ("place", 1)
    assert (play.miss().state.need, play.state.mover, len(play.state.pool)) == ("roll", 1, 50)


def test_an_earlier_piece_that_falls_off_is_out_of_the_game():
    play = Play().roll(3, "blue").place().rest(Place(1), {1: KEYSTONE})
    assert (play.state.where[0], play.state.spills, play.state.outcome) == (SPILLED, 1, None)
    assert play.state.to_place == 1
    play.refuses(Place(0), "not in the pool")


def test_an_earlier_piece_that_slides_into_another_compartment_belongs_to_that_one():
    state = Play().roll(2, "blue").place().rest(Place(1), {0: 7, 1: KEYSTONE}).state
    assert (state.pieces_in(7), state.pieces_in(KEYSTONE), state.spills) == ([0], [1], 0)


def test_rolling_more_than_are_left_places_the_rest_and_removal_begins_next_turn():
    play = Play(pieces=2).roll(5, "blue")
    assert play.state.to_place == 2
    assert not play.place().state.removal
    assert (play.place().state.removal, play.state.need, play.state.mover) == (True, "roll", 1)


def test_removal_begins_after_two_whole_rounds_without_a_new_piece():
    play = Play().roll(1, "blue").place()
    assert [play.roll(1, "blue").miss(6).state.removal for _ in range(6)] == [False] * 5 + [True]


def test_one_new_piece_starts_the_count_of_idle_rounds_again():
    play = Play(seats=2)
    for _ in range(3):
        play.roll(1, "blue").miss(6)
    play.roll(2, "blue").place().miss(6)
    assert [play.roll(1, "blue").miss(6).state.removal for _ in range(4)] == [False] * 3 + [True]


def test_removal_takes_every_piece_of_one_compartment_out_of_the_game():
    state = removing(0, 0, 5).roll(None, "red").empty(0).state
    assert state.where == (REMOVED, REMOVED, 5)
    assert (state.need, state.mover, state.removal) == ("roll", 1, True)


def test_removal_must_empty_a_compartment_that_holds_pieces():
    play = removing(0, 10, 2).roll(None, "red")
    assert play.legal == [Empty(0), Empty(10)]
    play.refuses(Empty(5), "is empty")
    play.refuses(Empty(2), "must be red")


def test_in_removal_blue_means_the_keystone():
    assert removing(0, KEYSTONE).roll(None, "blue").legal == [Empty(KEYSTONE)]


@pytest.mark.parametrize("colour", ["green", "blue"])
def test_a_colour_without_pieces_is_a_lucky_pass(colour):
    state = removing(0).roll(None, colour).state
    assert (state.need, state.mover, state.where) == ("roll", 1, (0,))


def test_on_arch_rival_in_removal_the_neighbour_names_a_colour_and_the_roller_picks():
    play = removing(0, 5, 2).roll(None, ARCH_RIVAL)
    assert (play.state.need, play.state.decider) == ("name_colour", 1)
    assert (play.name("red").state.decider, play.legal) == (0, [Empty(0), Empty(5)])


def test_on_arch_rival_in_removal_any_colour_but_blue_may_be_named():
    play = removing(0, KEYSTONE).roll(None, ARCH_RIVAL)
    assert {action.colour for action in play.legal} == {"red", "yellow", "green", "orange", "purple"}
    play.refuses(NameColour("blue"), "keystone")
    play.refuses(NameColour(ARCH_RIVAL), "Name one of")


def test_a_named_colour_without_pieces_is_a_lucky_pass():
    state = removing(0).roll(None, ARCH_RIVAL).name("green").state
    assert (state.need, state.mover) == ("roll", 1)


def test_an_arch_that_is_emptied_and_stands_is_a_draw():
    state = removing(0, SPILLED).roll(None, "red").empty(0).state
    assert (state.outcome.status, state.outcome.loser, state.decider) == ("draw", None, None)


def test_a_collapse_names_the_mover_and_a_reason():
    assert Play(first=1).roll(1, "blue").fall(Place(0)) == ("collapse", 1, "joint 3 slid")


def test_a_collapse_in_removal_is_the_rollers_even_if_the_neighbour_named_the_colour():
    assert removing(0).roll(None, ARCH_RIVAL).name("red").fall(Empty(0)).loser == 0


def test_a_fall_during_set_up_has_no_loser():
    assert Play().fall(None)[:2] == ("setup_fall", None)


def test_a_bumper_who_fells_the_arch_loses_even_out_of_turn():
    outcome = Play().roll(1, "blue").fall(Bump(2, 1))
    assert outcome.loser == 2
    assert "bumped" in outcome.reason


def test_a_harmless_bump_leaves_the_turn_as_it_was():
    play = Play().roll(2, "blue").miss()
    before = play.state
    assert play.rest(Bump(2, -1)).state == before._replace(bumped={2})


def test_each_seat_may_bump_once_a_turn():
    play = Play().rest(Bump(2, 0.5)).roll(1, "blue").rest(Bump(1, 0.5))
    play.refuses(Bump(2, 0.5), "once a turn")
    assert play.place().rest(Bump(2, 0.5)).state.bumped == {2}


@pytest.mark.parametrize(
    "strength", [1.01, -1.01, math.nan, math.inf, "1", None, pytest.param(10**400, id="too big for a float")]
)
def test_a_bump_has_a_bounded_strength(strength):
    Play().refuses(Bump(0, strength), "from -1 to 1")


def test_a_bump_names_the_bumpers_own_seat():
    Play().refuses(Bump(3, 0.5), "no seat 3")
    Play().refuses(Bump(1, 0.5), "cannot bump the table for seat 1", seat=0)


def test_a_bump_that_shakes_the_colour_empty_gives_a_lucky_pass():
    state = removing(0, 2).roll(None, "red").rest(Bump(1, 1), {1: 2}).state
    assert (state.need, state.mover, state.where) == ("roll", 1, (SPILLED, 2))


def test_in_practice_a_helper_is_the_neighbour_but_takes_no_turn():
    play = Play(seats=1).roll(1, ARCH_RIVAL)
    assert play.state.decider == 1
    assert play.choose(0).miss(3).state.decider == 1
    assert (play.choose(0).place(3).state.mover, play.state.decider) == (0, 0)


@pytest.mark.parametrize("action", [Choose(0), Place(0), Empty(0), NameColour("red")])
def test_nothing_but_a_roll_or_a_bump_starts_a_turn(action):
    Play().refuses(action, "seat 0 must roll")


@pytest.mark.parametrize("number", [-1, 99, 0.0, False, "0", None])
def test_pieces_and_compartments_are_named_by_whole_numbers_in_range(number):
    Play().roll(1, "red").refuses(Choose(number), "from 0 to 12")
    Play().roll(1, "blue").refuses(Place(number), "not in the pool")


@pytest.mark.parametrize("thing", ["roll", Roll, None])
def test_what_is_not_an_action_is_refused(thing):
    Play().refuses(thing, "is not an action")


@pytest.mark.parametrize("action", [Roll(), Bump(0, 0.1)])
def test_nothing_may_be_done_once_the_game_is_over(action):
    play = removing(0).roll(None, "red").empty(0)
    assert play.legal == []
    play.refuses(action, "over")


@given(st.integers(1, 8), st.integers(0, 2**32), st.sampled_from([0, 0.3, 0.9, 1]), st.sampled_from([0, 0.1]))
def test_random_play_keeps_fifty_pieces_and_one_decider_and_ends(seats, seed, clumsiness, upsets):
    # This arch never falls, so the rules alone must end the game.
    rng, play = random.Random(seed), Play(seats)
    for _ in range(5000):
        before = play.state
        assert len(before.where) == 50
        assert all(REMOVED <= place < 13 for place in before.where)
        if before.outcome:
            break
        assert before.decider in (before.mover, (before.mover + 1) % max(seats, 2))
        action = rng.choice(play.legal)
        play.refuses(action, "Not now", seat=before.decider + 1)
        owners = play.owners
        if owners and rng.random() < upsets:
            piece = rng.choice(list(owners))
            owners[piece] = rng.randrange(13)
            if rng.random() < 0.5:
                del owners[piece]
            if (bumper := rng.randrange(seats)) not in before.bumped:
                action = Bump(bumper, 1)
        match action:
            case Place(piece) if play.referee.may_hold(before) and rng.random() < 0.2:
                play.hold(piece, owners, put_away=True)
            case Empty(cup) if play.referee.may_hold(before) and rng.random() < 0.5:
                lifted = rng.choice(before.pieces_in(cup))
                play.hold(lifted, {piece: own for piece, own in owners.items() if piece != lifted})
            case Roll():
                number = None if before.removal else rng.choice(TOY.dice.numbers)
                play.roll(number, rng.choice(TOY.dice.colours))
            case Choose(cup):
                play.choose(cup)
            case NameColour(colour):
                play.name(colour)
            case Place(piece) if rng.random() >= clumsiness:
                play.rest(action, owners | {piece: before.compartment})
            case _:
                play.rest(action, owners)
        for was, now in zip(before.where, play.state.where, strict=True):
            assert now == was or was >= 0 > now != POOL or (was >= POOL and now >= 0)
    assert (play.state.need, play.state.decider, play.state.outcome.status) == ("over", None, "draw")


def test_the_referee_goes_by_the_rulings_that_it_is_given():
    play = Play()
    play.referee = Referee(3, COLOURS, 50, Rules(misses_allowed=1, idle_rounds=1))
    assert play.roll(1, "blue").miss().state.decider == 1
    assert [play.miss().state.removal] + [play.roll(1, "blue").miss(2).state.removal for _ in range(2)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("action", "result"), [(Roll(), None), (Place(0), Dice(1, "red")), (Choose(0), Fell("it fell"))]
)
def test_a_result_that_does_not_belong_to_its_action_is_refused(action, result):
    play = Play()
    with pytest.raises(InputError, match="cannot come to"):
        play.referee.apply(play.state, action, result)


def test_after_three_misses_the_neighbour_chooses_anew_and_places_two_more():
    play = Play().roll(2, "red").choose(5).place().miss(3)
    assert (play.state.need, play.state.decider, play.state.to_place) == ("choose", 1, 3)
    assert play.legal == [Choose(cup) for cup in range(13) if cup != KEYSTONE]
    assert play.choose(2).place(2).state.decider == 1
    state = play.place().state
    assert (state.need, state.mover, len(state.pieces_in(2))) == ("roll", 1, 3)


def test_missing_is_no_way_out_of_any_compartment_the_keystone_included():
    assert Choose(KEYSTONE) in Play().roll(1, "blue").miss(3).legal


def test_the_penalty_is_no_more_than_the_pool_holds():
    assert Play(pieces=2).roll(1, "blue").miss(3).state.to_place == 2


def test_a_held_piece_counts_or_misses_as_a_placed_one_does():
    state = Play().roll(2, "blue").hold(0, {0: KEYSTONE}).hold(1).state
    assert (state.to_place, state.misses, state.where[:2]) == (1, 1, (KEYSTONE, POOL))


def test_putting_a_piece_back_is_no_miss_but_what_it_knocked_off_is_spilled():
    state = Play().roll(2, "blue").place().hold(1, {}, put_away=True).state
    assert (state.to_place, state.misses, state.where[:2]) == (1, 0, (SPILLED, POOL))


def test_after_twenty_idle_holds_only_the_steady_hand_is_left_for_that_turn():
    play = Play().roll(1, "blue")
    for _ in range(20):
        play.hold(0, put_away=True)
    play.refuses(Hold(0, ()), "steady hand only")
    assert play.place().roll(1, "blue").hold(1, put_away=True).state.idle_holds == 1


def test_a_neighbour_who_places_for_the_mover_cannot_use_a_real_hand():
    Play().roll(1, "blue").miss(3).choose(0).refuses(Hold(0, ()), "steady hand only")


def test_the_first_piece_lifted_fixes_the_compartment_and_the_last_ends_the_turn():
    play = removing(0, 0, 5, 2).roll(None, "red")
    play.refuses(Hold(3, ()), "must be red")
    play.hold(1, {0: 0, 2: 5, 3: 2})
    play.refuses(Hold(2, ()), "Finish emptying")
    play.refuses(Hold(1, ()), "not on the arch")
    assert (play.state.mover, play.legal) == (0, [Empty(0)])
    state = play.hold(0, {2: 5, 3: 2}).state
    assert (state.where, state.mover, state.compartment) == ((REMOVED, REMOVED, 5, 2), 1, None)


def test_what_drops_from_the_compartment_being_emptied_is_removed_and_from_another_spilled():
    assert removing(0, 0, 2, 5).roll(None, "red").hold(0, {3: 5}).state.where == (REMOVED, REMOVED, SPILLED, 5)


def test_a_roll_is_counted_and_its_dice_are_kept():
    state = Play().roll(1, "blue").place().roll(3, "red").state
    assert (state.turns, state.dice) == (2, Dice(3, "red"))


def test_there_is_nothing_to_place_in_removal_whatever_is_left_in_the_pool():
    assert removing(0, POOL, POOL).roll(2, "red").state.to_place == 0


def test_an_arch_that_stands_after_set_up_changes_nothing():
    play = Play()
    assert play.referee.apply(play.state, None, Stood({})) == play.state


def test_what_a_miss_knocks_off_or_across_has_moved_all_the_same():
    assert Play().roll(3, "blue").place(2).rest(Place(2), {1: 7}).state.where[:3] == (SPILLED, 7, POOL)


def test_a_lift_is_idle_unless_it_leaves_fewer_pieces_in_the_compartment():
    play = removing(0, 0, 0).roll(None, "red")
    assert play.hold(0).state.idle_holds == 1
    assert play.hold(0, {1: 0, 2: 0}).state.idle_holds == 1
    assert play.hold(1).state.idle_holds == 2


def test_a_bump_that_shakes_out_the_rest_of_a_compartment_begun_by_hand_ends_the_turn():
    state = removing(0, 0, 5).roll(None, "red").hold(0, {1: 0, 2: 5}).rest(Bump(1, 1), {2: 5}).state
    assert (state.need, state.mover, state.where) == ("roll", 1, (REMOVED, SPILLED, 5))


def test_each_way_to_end_has_its_status_and_its_reason():
    assert Play().fall(None) == ("setup_fall", None, "the arch fell during set-up: joint 3 slid")
    assert Play().fall(Bump(2, 1)) == ("collapse", 2, "bumped the table: joint 3 slid")
    assert removing(0).roll(None, "red").empty(0).state.outcome.reason == "the arch was emptied and still stands"


def test_a_refusal_names_what_was_wrong():
    with pytest.raises(InputError, match="Seat 7 cannot start"):
        Play(first=7)
    Play().refuses("roll", "'roll' is not an action")
    Play().refuses(Roll(), "no seat -1", seat=-1)
    Play().refuses(Bump(3, 0.5), "no seat 3: they run from 0 to 2")
    Play().refuses(Bump(0, 1.5), r"not 1\.5")
    Play().roll(1, "red").refuses(Choose(13), "no compartment 13")
    Play().roll(1, "blue").refuses(Place(50), "Piece 50 is not in the pool")
    removing(0).roll(None, "red").refuses(Hold(1, ()), "Piece 1 is not on the arch")
    removing(0).roll(None, ARCH_RIVAL).refuses(NameColour("pink"), "red, yellow, green, orange, purple:")
    with pytest.raises(InputError, match=r"Roll\(\) cannot come to Fell"):
        Play().fall(Roll())


def test_a_refused_hold_says_why_only_the_steady_hand_is_left():
    Play().roll(1, "blue").miss(3).choose(0).refuses(Hold(0, ()), "^A neighbour who places for the mover has")
    Play(rules=Rules(idle_holds_allowed=0)).roll(1, "blue").refuses(Hold(0, ()), "^A turn with so many idle holds has")


def test_the_state_names_the_chosen_compartment_and_the_deciding_seat():
    state = Play(first=2).roll(1, "blue").state
    assert (state.chosen_compartment, state.deciding_seat) == (KEYSTONE, 2)


def test_a_hold_shows_only_the_start_of_a_long_path():
    shown = repr(Hold(3, [(0, 1, 2, 0)] * 1000))
    assert shown.startswith("Hold(piece=3, path=[(0, 1, 2, 0), ")
    assert len(shown) < 200
