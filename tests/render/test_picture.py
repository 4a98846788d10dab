import io
import os
import re
import subprocess
import sys

import numpy as np
import pytest
from paths import ROOT
from PIL import Image

from archsim import Game, InputError, World, load_toy, picture, save_record
from archsim.physics.simulator import finish
from archsim.render.art.painter import Painter

SMALL = (240, 150)


@pytest.fixture(scope="module")
def game():
    game = Game(seed=3)
    game.play()
    return game


def fallen_world():
    world = World(load_toy(changes={"arch.friction": 0.1}))
    finish(world.falling())
    return world


def test_a_game_its_world_its_record_and_its_file_give_one_picture(game, tmp_path):
    save_record(game.record(), tmp_path / "game.json")
    pixels = picture(game, size=SMALL)
    assert (pixels.shape, pixels.dtype, pixels.flags.writeable) == ((150, 240, 3), np.uint8, True)
    for same in (game.world, game.record(), tmp_path / "game.json", str(tmp_path / "game.json")):
        assert np.array_equal(picture(same, size=np.array(SMALL)), pixels)
    assert not np.array_equal(picture(game.record().up_to(1), size=SMALL), pixels)


def test_a_toy_is_pictured_by_value_name_or_file():
    file = ROOT / "assets/toys/seven-blocks.toml"
    pixels = picture(load_toy(file), size=SMALL)
    assert np.array_equal(picture(file, size=SMALL), pixels)
    assert np.array_equal(picture("seven-blocks", size=SMALL), pixels)
    assert not np.array_equal(picture(load_toy(), size=SMALL), pixels)


@pytest.mark.parametrize("size", [(320, 200), (150, 400), (600, 120)])
@pytest.mark.parametrize("make", [World, fallen_world, lambda: load_toy("semicircle")], ids=["up", "fallen", "solid"])
def test_the_whole_toy_is_in_view_and_fills_the_picture(make, size, monkeypatch):
    monkeypatch.setattr(Painter, "room", lambda _, canvas: canvas.surface.fill((1, 2, 3)))
    monkeypatch.setattr(Painter, "_shadow", lambda *_: None)
    rows, columns = np.nonzero((picture(make(), size=size) != (1, 2, 3)).any(axis=2))
    assert 3 < columns.min() < columns.max() < size[0] - 4
    assert 3 < rows.min() < rows.max() < size[1] - 4
    assert max(np.ptp(columns) / size[0], np.ptp(rows) / size[1]) > 0.8


def test_a_picture_has_no_words_and_leaves_the_world_alone(monkeypatch):
    monkeypatch.delattr("archsim.render.paint.canvas.Canvas.text")  # The name on the base is a part of the toy.
    pictured, twin = World(), World()
    for world in (pictured, twin):
        world.place(0, 3)
    picture(pictured, size=SMALL)
    for world in (pictured, twin):
        world.wait_for_rest()
    assert pictured.poses() == twin.poses()


@pytest.mark.parametrize(("name", "kind"), [("a.png", "PNG"), ("new/a.JPG", "JPEG"), ("a.tif", "TIFF")])
def test_the_file_holds_the_picture(game, tmp_path, name, kind):
    pixels = picture(game, tmp_path / name, size=SMALL)
    with Image.open(tmp_path / name) as image:
        assert image.format == kind
        assert abs(np.asarray(image, float) - pixels).mean() <= (5 if kind == "JPEG" else 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"thing": None}, "cannot be pictured"),
        ({"thing": World}, "cannot be pictured"),
        ({"thing": np.zeros(3)}, "cannot be pictured"),
        ({"thing": ""}, "must be a path"),
        ({"thing": "gone.json"}, "Cannot read gone.json"),
        ({"thing": "clasic"}, "classic"),
        ({"path": "a.mp4"}, ".png"),
        ({"path": "a"}, ".png"),
        ({"path": (640, 360)}, "must be a path"),
        ({"size": 640}, "size"),
        ({"size": "64"}, "size"),
        ({"size": (640, 360, 3)}, "(width, height)"),
        ({"size": (640.5, 360)}, "width"),
        ({"size": (640, 0)}, "height"),
        ({"size": (10**6, 360)}, "width"),
    ],
)
def test_bad_arguments_name_their_cause_and_write_nothing(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=re.escape(cause)):
        picture(**{"thing": load_toy(), "path": "a.png"} | arguments)
    assert not list(tmp_path.iterdir())


def test_a_picture_needs_no_display_and_prints_nothing():
    bare = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|SDL_|PYGAME", name)}
    code = "import archsim; archsim.picture(archsim.World()); import pygame; assert not pygame.display.get_init()"
    done = subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_notebook_is_given_the_picture_as_a_png(game):
    for thing in (game, game.world, game.record()):
        with Image.open(io.BytesIO(thing._repr_png_())) as image:
            assert image.format == "PNG"
            assert np.array_equal(np.asarray(image), picture(game, size=image.size))
