import json
from base64 import b64decode
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import FEW_PIECES, FRAIL, do, placing, play_until, rest, seen, table_for

from archsim import Bump
from archsim.net.scene import SceneCoder, step_cm
from archsim.table.intents import MoveHand, Take


@pytest.fixture(scope="module")
def table():
    return placing()


def coder_of(table):
    return SceneCoder(table.game.world.geometry)


def own(table, task, looking_in=False, colour=None):
    coder = coder_of(table)
    shared, keys = coder.shared(table.moment(None)), coder.own(seen(table), task, looking_in, colour)
    assert keys.keys() <= shared.keys() == coder.at_rest().keys()
    return json.loads(json.dumps(shared | keys, allow_nan=False))


def unpacked(table, keys):
    numbers = np.frombuffer(b64decode(keys["scenePoses"]), "<i2").reshape(-1, 3)
    step = step_cm(table.game.world.geometry)
    return np.where(numbers[:, :1] == -32768, np.nan, numbers * (step, step, 360 / 65536))


def with_first_piece(table, pose):
    moment = table.moment(None)
    pieces = moment.poses.pieces.copy()
    pieces[0] = pose
    return replace(moment, poses=replace(moment.poses, pieces=pieces))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.floats(-150, 150), st.floats(0, 150), st.floats(-2000, 2000) | st.sampled_from([-180, 180, 179.999]))
def test_poses_come_back_within_a_fraction_of_a_pixel(table, x, y, angle_deg):
    moment = with_first_piece(table, (x, y, angle_deg))
    sent = np.vstack([moment.poses.base, moment.poses.blocks, moment.poses.pieces])
    got = unpacked(table, coder_of(table).shared(moment))
    assert np.array_equal(np.isnan(got), np.isnan(sent))
    assert np.nanmax(abs(got - sent)[:, :2]) < 0.005
    assert np.nanmax(abs((got - sent + 180) % 360 - 180)[:, 2]) < 0.003


@pytest.mark.parametrize("x", [-300, -400, -1e5])
def test_a_piece_that_flies_far_neither_vanishes_nor_comes_round(table, x):
    keys = coder_of(table).shared(with_first_piece(table, (x, 1, 0)))
    assert unpacked(table, keys)[1 + table.game.toy.arch.blocks, 0] < -150


def test_frames_are_equal_at_rest():
    table = placing()
    before = own(table, "take")
    table.advance(1)
    assert own(table, "take") == before


def test_a_frame_of_a_hold_is_small_with_every_piece_on():
    table = placing()
    coder = coder_of(table)
    do(table, Take())

    def frame(step):
        do(table, MoveHand(0.01, -0.06))
        table.advance(1 / 30)
        moment = seen(table)
        pieces = np.where(np.isnan(moment.poses.pieces), 10 + step, moment.poses.pieces)
        moment = replace(moment, poses=replace(moment.poses, pieces=pieces))
        return coder.shared(moment) | coder.own(moment, "hold", False, None)

    frames = [frame(step) for step in range(60)]
    assert len(table.game.toy.all_pieces) == 50 and frames[-1]["scenePhase"] == "held"
    for old, new in pairwise(frames):
        changed = {key: value for key, value in new.items() if value != old[key]}
        assert "scenePoses" in changed and len(json.dumps(changed, separators=(",", ":"))) <= 750


def test_only_the_mover_looks_closely_but_all_see_the_piece_that_waits(table):
    watched, played = coder_of(table).shared(table.moment(None)), own(table, "take")
    assert watched["sceneFocus"] is None and watched["scenePiece"] == played["scenePiece"]
    (left, bottom, right, top), (x, y, _) = played["sceneFocus"], played["scenePiece"]["pose"]
    assert left < x < right and bottom < y < top and right - left < watched["sceneWhole"][2]


def test_the_chooser_sees_a_cursor_and_the_way_that_the_base_would_lean():
    table = table_for(steady=(0, 1))
    play_until(table, lambda state: state.need == "choose")
    keys, moment = own(table, "cup"), seen(table)
    assert keys["sceneLit"] == list(moment.cups) and keys["sceneChoice"]["marked"] == [moment.ready.cursor]
    assert np.sign(keys["sceneChoice"]["lean"]) == np.sign(moment.ready.cursor - table.game.toy.arch.keystone)
    reds = own(table, "colour", colour="red")["sceneChoice"]["marked"]
    assert reds and {table.game.toy.arch.compartment_colours[cup] for cup in reds} == {"red"}


def test_the_steady_hand_shows_where_its_piece_would_land():
    aimed = own(placing(steady=(0, 1)), "aim")["scenePiece"]
    assert aimed["role"] == "aimed" and aimed["landing"][1] < aimed["pose"][1]


def test_in_removal_the_picked_piece_is_marked():
    table = table_for(changes=FEW_PIECES)
    play_until(table, lambda state: state.need == "empty")
    keys = own(table, "lift", looking_in=True)
    assert keys["scenePiece"] == {"role": "picked", "piece": seen(table).picked}
    assert keys["sceneFocus"] and not keys["sceneLit"]


def test_a_wreck_has_no_marks_and_a_wider_region():
    table = table_for(changes=FRAIL)
    table.live.act(Bump(0, 1), 0)
    rest(table)
    keys, built = coder_of(table).shared(table.moment(None)), coder_of(table).at_rest()
    assert keys["scenePhase"] == "fallen" and not keys["sceneCracks"]
    assert np.ptp(keys["sceneWhole"][::2]) > np.ptp(built["sceneWhole"][::2])
