import numpy as np
import pytest
from falls import felled
from PIL import Image

from archsim import InputError, save_record, stress
from archsim.cli import run
from archsim.render.films.export import export
from archsim.render.films.rig import WOOD
from archsim.render.paint import theme


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    """An export's cost is all in its pixels."""
    for size in ("GIF_SIZE", "FALL_GIF_SIZE", "PNG_SIZE", "PANEL_SIZE"):
        monkeypatch.setattr(f"archsim.render.films.export.{size}", (256, 144))


@pytest.mark.parametrize(("name", "least_frames"), [("game.gif", 50), ("game.PNG", 1)])
def test_a_record_is_exported(record, tmp_path, name, least_frames):
    save_record(record, tmp_path / "game.json")
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / name)]) == 0
    with Image.open(tmp_path / name) as image:
        assert image.n_frames >= least_frames
        assert len(image.convert("RGB").getcolors(2**20)) > 100
    assert run(["replay", str(tmp_path / "game.json"), "--export", str(tmp_path / "game.mp4")]) == 2


def test_a_gif_follows_a_held_piece_in_its_own_colour(held_record, tmp_path):
    export(held_record, tmp_path / "game.gif")
    colour = theme.NEON[held_record.toy.all_pieces[held_record.steps[-1].action.piece].colour]
    places = set()
    with Image.open(tmp_path / "game.gif") as image:
        for frame in range(image.n_frames):
            image.seek(frame)
            places.update(map(tuple, np.argwhere((np.asarray(image.convert("RGB")) == colour).all(axis=2))[:1]))
    assert len(places) > 5


def test_a_fall_is_exported(tmp_path):
    felled("load").export(tmp_path / "new/fall.gif")
    felled("load").export(str(tmp_path / "fall.PNG"))
    with Image.open(tmp_path / "new/fall.gif") as gif, Image.open(tmp_path / "fall.PNG") as png:
        assert gif.n_frames > 40
        halves = np.split(np.asarray(png), 2)
        assert len({panel.tobytes() for half in halves for panel in np.split(half, 2, axis=1)}) == 4


@pytest.mark.parametrize("name", ["fall.mp4", "fall", "file/fall.gif", "folder.gif", "x" * 300 + ".gif"], ids=len)
def test_a_file_that_cannot_be_exported_to_is_refused(name, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "folder.gif").mkdir()
    with pytest.raises(InputError):
        felled("load").export(tmp_path / name)
    assert len(list(tmp_path.rglob("*"))) == 2


def test_the_stress_command_exports_a_fall_or_says_that_there_was_none(tmp_path, capsys):
    def status(*words):
        return run(["stress", *words, "--toy", "seven-blocks", "--jobs", "1"])

    assert status("tilt", "--export", str(tmp_path / "fall.mp4")) == 2
    assert not capsys.readouterr().out  # nothing was run
    assert status("soak", "--duration", "0.1", "--watch", "--export", str(tmp_path / "soak.png")) == 0
    assert "Nothing fell" in capsys.readouterr().err
    assert status("load", "--block", "2", "--export", str(tmp_path / "load.png")) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["load.png"]


def test_a_tilted_table_keeps_clear_of_the_key(tmp_path):
    stress("tilt", "seven-blocks", changes={"arch.thickness_cm": 4}, jobs=1).export(tmp_path / "fall.png")
    with Image.open(tmp_path / "fall.png") as png:
        is_wood = (abs(np.asarray(png.convert("RGB"), dtype=int) - WOOD).max(axis=2) < 8)[:144, :256]
    assert is_wood.any() and not is_wood[:45, 212:].any()
