import json

from archsim import load_record, save_record
from archsim.screen.playback.clip import Clip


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
