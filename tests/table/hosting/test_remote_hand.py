import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import gathering_for, play_until

from archsim import Game, IllegalAction
from archsim.table.focus import close_up_cm
from archsim.table.hands.real import ARM
from archsim.table.hands.steering import TOP_SPEED_CM_S
from archsim.table.hosting.remote_hand import LONGEST_GAP_S, MOST_HURRY, Movement
from archsim.table.intents import LetGo, MoveHand, PutBack, Take

FRAME_S = 1 / 60
EASING = [Movement(FRAME_S, 0.002, -0.09 * (1 - frame / 90), 0.1) for frame in range(90)]


def holding(take=True, **terms):
    """Ann has taken a piece, always in the same position."""
    gathering = gathering_for(**terms)
    gathering.sit("ann", "Ann")
    gathering.sit("ben", "Ben")
    gathering.table.begin(Game(players="Ann,Ben", seed=3))
    play_until(gathering.table, lambda state: state.need == "place")
    if take:
        gathering.take(0, gathering.hand.grip)
    return gathering


def run(gathering, seconds):
    for _ in range(round(seconds / FRAME_S)):
        gathering.advance(FRAME_S)


def held_s(gathering):
    return gathering.table.live.poses.grip.held_s


def path_when(arrivals_s):
    gathering = holding()
    coming, now_s = list(zip(arrivals_s, [*EASING, LetGo()], strict=True)), 0.0
    while gathering.table.live.steering:
        while coming and coming[0][0] <= now_s:
            gathering.steer(0, 0, coming.pop(0)[1])
        gathering.advance(FRAME_S)
        now_s += FRAME_S
        assert now_s < 5
    gathering.table.live.complete()
    return gathering.table.game.steps[-1].action.path


@settings(max_examples=5)
@given(st.integers(0, 10_000))
def test_jitter_does_not_change_the_hands_pace(seed):
    rng, even = random.Random(seed), [frame * FRAME_S for frame in range(len(EASING) + 1)]
    calm, jittered = path_when(even), path_when([at_s + rng.uniform(0, 0.15) for at_s in even])
    assert abs(len(calm) - len(jittered)) <= 1
    for one, other in zip(calm, jittered, strict=False):
        assert one[0] == other[0] and abs(one[2] - other[2]) < 0.09  # within one frame's movement


def test_time_and_the_clock_stop_in_a_gap_and_what_comes_late_is_dropped():
    gathering = holding(clock_s=8)
    for movement in EASING[:20]:
        gathering.steer(0, 0, movement)
    run(gathering, 0.5)
    poses = gathering.table.live.poses
    run(gathering, LONGEST_GAP_S + 0.1)
    stopped = poses, gathering.table.moment(0).clock
    assert (gathering.stopped_for, gathering.hand.grip) == (0, 1)
    gathering.steer(0, 0, Movement(0.1, 0, -5, 0))
    gathering.steer(0, 0, LetGo())
    gathering.take(0, 0)
    run(gathering, 30)
    assert (gathering.table.live.poses, gathering.table.moment(0).clock) == stopped
    gathering.take(0, 1)
    run(gathering, 0.1)  # before its first movement comes
    gathering.steer(0, 1, Movement(0.1, 0, 0, 0))
    run(gathering, 0.2)
    assert gathering.stopped_for is None
    assert held_s(gathering) == pytest.approx(stopped[0].grip.held_s + 0.1, abs=0.02)


def test_a_hand_that_is_sent_ahead_of_time_gains_little_and_a_flood_is_dropped():
    gathering = holding()
    for _ in range(9):
        gathering.steer(0, 0, Movement(0.1, 0, 0, 0))
    run(gathering, 0.3)
    assert 0.3 < held_s(gathering) <= 0.3 * (1 + MOST_HURRY) + 0.02
    for _ in range(9):
        gathering.steer(0, 0, Movement(0.1, 0, 0, 0))
    assert gathering.stopped_for == 0


def test_short_movements_do_not_slow_the_clock():
    gathering = holding(clock_s=5)
    for _ in range(52):
        gathering.steer(0, 0, Movement(0.001, 0, 0, 0))
        run(gathering, 0.1)
    assert not gathering.table.live.steering


def test_speed_and_reach_are_those_of_a_hand_at_the_screen():
    gathering = holding()
    steering = gathering.table.live.steering
    for _ in range(20):
        gathering.steer(0, 0, Movement(0.1, 0, 1000, 0))
        run(gathering, 0.1)
    heights = [y for _, _, y, _ in steering.path]
    assert max(b - a for a, b in pairwise(heights)) <= TOP_SPEED_CM_S / 60 + 0.002
    assert heights[-1] - heights[0] == pytest.approx(ARM * close_up_cm(gathering.table.game.world.geometry), abs=0.01)


def test_nobody_else_can_steer_the_piece_and_its_holder_cannot_go_round_the_pacing():
    gathering = holding()
    gathering.steer(1, 0, LetGo())
    for seat, intent in ((1, LetGo()), (1, Take()), (0, MoveHand(0, -3)), (0, LetGo())):
        with pytest.raises(IllegalAction):
            gathering.send(seat, intent)
    with pytest.raises(IllegalAction):
        gathering.take(1, 0)
    run(gathering, 0.2)
    assert gathering.table.live.steering and gathering.hand.grasped


def test_a_piece_that_is_being_put_back_comes_out_even_if_its_holder_drops_out():
    gathering = holding()
    gathering.steer(0, 0, Movement(0.05, 0, 0, 0))
    gathering.steer(0, 0, PutBack())
    run(gathering, 0.1)
    gathering.note_connected({"ben"}, 0)
    run(gathering, 4)
    assert gathering.table.game.steps[-1].put_away and gathering.table.game.state.misses == 0
