from dataclasses import replace

import numpy as np
import pytest

from archsim import Place
from archsim.render.films.clip import Clip
from archsim.screen.ui.sound import CHANNELS
from archsim.table.impacts import Impacts
from archsim.table.waveforms import RATE, samples, waveform
from archsim.toy.position.poses import Grip


def test_a_crash_is_louder_than_a_placement_and_rest_is_silent(record):
    clip, heard = Clip(record), []
    clip.extend()

    def loudest(shots):
        heard.clear()
        impacts = Impacts(lambda event: heard.append(event.loudness))
        for shot in shots:
            impacts.hear(shot.poses, 1 / 120)
        return max(heard, default=0)

    placements = [n for n, step in enumerate(record.steps[:-1]) if isinstance(step.action, Place)]
    clicks = [loudest(clip.shots[clip.starts[n] : clip.starts[n + 1]]) for n in placements]
    assert loudest(clip.shots[:60]) == 0 < max(clicks) < loudest(clip.shots[clip.starts[-1] :])


def heard_in(run):
    """Each sound's time and name."""
    heard, events = [], []
    impacts = Impacts(events.append)
    for shot, poses in enumerate(run):
        impacts.hear(poses, 1 / 120)
        impacts.hear(poses, 0)  # as while a hand waits for more of its path
        heard += [(shot / 120, event.kind) for event in events]
        events.clear()
    return heard


def one_piece(record, heights, grips=None):
    for shot, height in enumerate(heights):
        poses = record.steps[0].poses
        pieces = poses.pieces.copy()
        pieces[0] = 0, height, 0
        yield replace(poses, pieces=pieces, grip=grips and grips[shot])


def test_flight_is_silent_and_a_bounce_that_keeps_its_speed_is_heard(record):
    times = np.arange(48) / 120
    flight = 981 / 2 * times * (0.4 - times)
    assert heard_in(one_piece(record, flight)) == []
    assert heard_in(one_piece(record, np.tile(flight, 2))) == [(49 / 120, "click")]


def test_a_hand_that_jerks_is_silent_until_its_piece_touches(record):
    heights = [30 + 0.3 * (shot // 2 % 2) for shot in range(40)]
    grips = [Grip(0, (0, 30, 0), (0, 0), shot >= 30, shot / 120) for shot in range(40)]
    assert heard_in(one_piece(record, heights, grips)) == [(30 / 120, "touch")]


def fall_heard(record, speed):
    """Each event, and when it is played."""
    clip, heard = Clip(record), []
    clip.extend()
    impacts = Impacts(lambda event: heard.append((shot / 120 / speed, event)))
    for shot in range(len(clip.shots) - clip.fallen_at):
        impacts.hear(clip.shots[clip.fallen_at + shot].poses, 1 / 120, speed)
    return heard


@pytest.mark.parametrize("speed", [1, 0.25])
def test_a_fall_clatters_within_the_mixers_channels_and_does_not_clip(record, speed):
    heard = fall_heard(record, speed)
    kinds = [event.kind for _, event in heard]
    assert min(kinds.count("click"), kinds.count("knock")) >= 10 and "crash" in kinds
    mix, playing = np.zeros((2, round((heard[-1][0] + 2) * RATE)))
    for time_s, event in heard:
        wave = np.frombuffer(samples(event.kind, event.pitch), np.int16) / 32767
        mix[round(time_s * RATE) :][: len(wave)] += event.loudness * wave
        playing[round(time_s * RATE) :][: len(wave)] += 1
    assert playing.max() <= CHANNELS and 0.3 < abs(mix).max() < 1


def test_the_hardest_blows_at_one_instant_leave_room_for_what_still_rings(record):
    poses, events = record.steps[0].poses, []
    impacts = Impacts(events.append)
    for height in (9, 0, 0):
        blocks, pieces = (np.full_like(parts, height) for parts in (poses.blocks, poses.pieces))
        impacts.hear(replace(poses, blocks=blocks, pieces=pieces), 1 / 120)
    assert [event.kind for event in events] == ["crash", "click"]
    assert sum(event.loudness * abs(waveform(event.kind)).max() for event in events) < 0.85


def test_slow_motion_sounds_the_same_blows_deeper(record):
    live, slow = ([event for _, event in fall_heard(record, speed)] for speed in (1, 0.25))
    assert slow == [event._replace(pitch=event.pitch / 2) for event in live]


def test_a_harder_blow_is_louder_and_higher(record):
    events = []
    for step_cm in (0.1, 1):
        impacts = Impacts(events.append)
        for poses in one_piece(record, [2 * step_cm, step_cm, 0, 0]):
            impacts.hear(poses, 1 / 120)
    soft, hard = events
    assert soft.loudness < hard.loudness and soft.pitch < hard.pitch
