import numpy as np
import pytest
from PIL import Image

from archsim import save_record
from archsim.cli import run


@pytest.mark.parametrize(("name", "least_frames"), [("game.gif", 50), ("game.PNG", 1)])
def test_a_record_is_exported(record, tmp_path, name, least_frames):
    save_record(record, tmp_path / "game.json")
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / name) as image:
        assert image.n_frames >= least_frames
        assert len(np.unique(np.asarray(image.convert("RGB")).reshape(-1, 3), axis=0)) > 100
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / "game.mp4")]) == 2
