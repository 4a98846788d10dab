import json
from dataclasses import replace

import numpy as np
import pytest

from archsim import Hold, load_record, save_record
from archsim.render.films.clip import SHOT_S, Clip


def test_a_record_from_elsewhere_is_shown_from_its_poses(record, tmp_path):
    save_record(record, tmp_path / "game.json")
    data = json.loads((tmp_path / "game.json").read_text())
    data["steps"][0]["poses"]["base"][0] += 1e-6
    (tmp_path / "game.json").write_text(json.dumps(data))
    foreign = load_record(tmp_path / "game.json")
    clip = Clip(foreign)
    clip.extend()
    for step, next_start in zip(foreign.steps, clip.starts[1:], strict=False):
        assert clip.shots[next_start - 1].poses == step.poses
    assert clip.fallen_at


def made(record):
    clip = Clip(record)
    clip.extend()
    return clip


def with_last_step(record, **changes):
    return replace(record, steps=(*record.steps[:-1], replace(record.steps[-1], **changes)))


@pytest.mark.parametrize("fault", [None, "ends elsewhere", "cannot start"])
def test_a_hold_takes_its_time_whether_or_not_it_can_be_stepped(held_record, fault):
    record, step = held_record, held_record.steps[-1]
    piece, path = step.action.piece, step.action.path
    if fault == "ends elsewhere":
        record = with_last_step(record, poses=replace(step.poses, base=step.poses.base + 1e-6))
    elif fault == "cannot start":
        record = with_last_step(record, action=Hold(piece, [(path[0][0] - 0.01, 0, 2, 0), *path]))
    clip = made(record)
    held = [shot.poses for shot in clip.shots if shot.poses.grip]
    assert clip.stepped == (fault is None)
    assert len(held) * SHOT_S == pytest.approx(path[-1][0] - path[0][0], abs=0.05)
    assert held[-1].pieces[piece, :2] == pytest.approx(path[-1][1:3], abs=1)
    assert clip.shots[-1].poses == record.steps[-1].poses


def test_a_fall_that_does_not_happen_here_is_played_out_from_its_stored_poses(record):
    *_, before, last = record.steps
    emptied = replace(before, poses=record.steps[0].poses, owners={}, restart=None)
    clip = made(replace(record, steps=(record.steps[0], emptied, last)))
    assert not clip.stepped
    assert np.allclose(clip.shots[clip.fallen_at].poses.blocks, last.poses.blocks)
    assert clip.shots[-1].poses.blocks[:, 1].max() < last.poses.blocks[:, 1].max() - 5
