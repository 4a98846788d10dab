import io
import json
import re
import wave
from typing import get_args

import numpy as np
import pygame
import pytest
from PIL import Image

from archsim import load_toy
from archsim.game.danger import JointStrain
from archsim.net.art import ToyArt
from archsim.render.art import strain
from archsim.render.art.toy_sprites import ToySprites
from archsim.render.kit.drawings import crack_number
from archsim.table.events import News, Noise
from archsim.table.moment import Mood
from archsim.toy.geometry import geometry_of


@pytest.fixture(scope="module")
def art():
    return ToyArt(load_toy())


def manifest_of(art):
    return json.loads(art.get("manifest.json")[0])


def named_in(art):
    return set(re.findall(r'"([\w-]+\.(?:png|jpg))"', art.get("manifest.json")[0].decode()))


def picture(art, name):
    content, kind = art.get(name)
    image = Image.open(io.BytesIO(content))
    assert image.get_format_mimetype() == kind
    return image


def test_every_picture_in_the_manifest_is_served_and_fits_an_old_phone(art):
    names = named_in(art)
    assert len(names) > 100
    for name in names:
        image = picture(art, name)
        assert image.getbbox() and max(image.size) <= 4096 and image.width * image.height < 2e6, name


def test_what_the_page_shows_around_the_scene_is_served(art):
    manifest = manifest_of(art)
    faces = [f"face-{face}-7-{mood}" for face in ("person", "careful", "robot") for mood in get_args(Mood)]
    kinds = [f"kind-{kind}" for kind in range(len(manifest["kinds"]))]
    names = [*faces, *kinds, *{f"symbol-{colour}" for colour in manifest["cups"]}, "trophy", "logo", "icon"]
    assert len({picture(art, f"{name}.png").tobytes() for name in names}) == len(names)
    assert {*get_args(Noise), *get_args(News), "button"} - set(manifest["sounds"]) == {"fall"}  # its crashes are heard
    for kind in manifest["sounds"]:
        with wave.open(io.BytesIO(art.get(f"sound-{kind}.wav")[0])) as sound:
            assert sound.getnframes() > 1000
    assert art.get("font-bold.otf")[0][:4] == art.get("font-medium.otf")[0][:4] == b"OTTO"


@pytest.mark.parametrize(
    "name", ["", "png", "../fonts/OFL.txt", "sprite-0-9999.png", "face-person-8-calm.png", "kind-7.png", "LOGO.png"]
)
def test_an_unknown_name_is_not_served(art, name):
    assert art.get(name) is None


def test_a_file_is_made_once(art):
    assert art.get("logo.png")[0] is art.get("logo.png")[0]


def test_a_cup_is_the_windows_own_picture(art):
    manifest = manifest_of(art)
    name, size = manifest["sprites"][manifest["blocks"][2]["sprite"]]["sizes"][1]
    own = ToySprites(geometry_of(load_toy())).cups[2].make(size)
    assert picture(art, name).tobytes() == pygame.image.tobytes(own, "RGBA")


@pytest.mark.parametrize("mode", ["hinge", "slide"])
def test_a_crack_has_the_windows_words(art, mode):
    cracks = manifest_of(art)["strain"]["cracks"]
    for share in (*np.linspace(0.13, 1, 30).tolist(), strain.SERIOUS, strain.CRITICAL):
        joint = JointStrain(0, share, mode, True, 0, (0, 1))
        assert cracks[crack_number(joint)]["words"] == (strain.label(joint) if share >= strain.SERIOUS else None)


@pytest.mark.parametrize(
    ("name", "changes"), [("plastic", {}), ("neon", {"base.fixed": True}), ("classic", {"arch.blocks": 21})]
)
def test_other_toys_have_their_own_art(name, changes):
    toy = load_toy(name, changes=changes)
    art = ToyArt(toy)
    manifest = manifest_of(art)
    assert len(manifest["blocks"]) == len(manifest["joints"]) - 1 == toy.arch.blocks
    assert len(manifest["pieces"]) == len(toy.all_pieces)
    assert (manifest["base"]["namePlate"] is None) == toy.base.fixed
    assert named_in(art) <= art._makers.keys()
    assert all(picture(art, sprite["sizes"][0][0]).getbbox() for sprite in manifest["sprites"])
