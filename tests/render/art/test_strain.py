from dataclasses import replace

import pygame
import pytest

from archsim import load_toy
from archsim.game.danger import read_joints
from archsim.render.art import strain
from archsim.render.art.camera import Camera
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.shape.plane import edges, overlap, polygon


class Sheet:
    """An empty arch's strain alone, on black, with some joints' readings changed."""

    def __init__(self, changes, toy="classic", clock_s=0.0, words=True, within=None):
        self.geometry, self.camera = geometry_of(load_toy(toy)), Camera.on_toy(load_toy(toy))
        self.poses, self.canvas = as_built(self.geometry), Canvas(pygame.Surface((960, 540), depth=32))
        sound = read_joints(self.geometry, self.poses, {})
        joints = tuple(replace(joint, **changes.get(joint.joint, {})) for joint in sound.joints)
        self.reading = replace(sound, joints=joints)
        strain.draw_strain(self.canvas, self.camera, self.geometry, self.poses, self.reading, clock_s, words, within)
        self.pixels = pygame.surfarray.array3d(self.canvas.surface).astype(int)

    def drawn_near(self, joint, share=0.5, pixels=25):
        inner, outer = self.reading.joints[joint].ends
        x, y = self.canvas.pixel(self.camera.on_stage(inner + share * (outer - inner)))
        return self.pixels[x - pixels : x + pixels, y - pixels : y + pixels].any(axis=2).sum()


def test_a_sound_arch_is_left_clean():
    assert not Sheet({}).pixels.any()


def test_a_crack_grows_with_the_strain_and_throbs_only_at_the_last():
    sizes = [Sheet({3: {"strain": level}}, words=False).drawn_near(3) for level in (0.2, 0.4, 0.6, 1.0)]
    assert 0 < sizes[0] < sizes[1] < sizes[2] < sizes[3]
    for level, throbs in ((0.6, False), (1.0, True)):
        now, later = (Sheet({3: {"strain": level}}, clock_s=clock_s).pixels for clock_s in (0, 0.15))
        assert (now != later).any() == throbs


def test_every_strained_joint_is_cracked_and_one_is_named(monkeypatch):
    said = []
    monkeypatch.setattr(Canvas, "text", lambda _, text, *__: said.append(text))
    sheet = Sheet({joint: {"strain": 0.9, "mode": "slide"} for joint in (3, 8, 13)})
    assert [joint for joint in range(14) if sheet.drawn_near(joint, pixels=3)] == [3, 8, 13]
    assert said == ["about to slide!"]


@pytest.mark.parametrize("outwards", [False, True])
def test_a_hinge_gapes_at_the_end_that_opens(outwards):
    sheet = Sheet({3: {"strain": 0.7, "mode": "hinge", "outwards": outwards}}, "plastic", words=False)
    assert (sheet.drawn_near(3, 0.9, 10) > sheet.drawn_near(3, 0.1, 10)) == outwards


@pytest.mark.parametrize(("level", "pointed"), [(0.3, False), (0.7, True)])
def test_a_joint_in_danger_outside_the_view_is_pointed_to_from_its_side(level, pointed):
    view = Box(500, 100, 280, 200)
    sheet = Sheet({0: {"strain": level}}, within=view)
    left, right = (sheet.canvas.rectangle(half) for half in view.grid(2))
    assert sheet.pixels[left.left : left.right, left.top : left.bottom].any() == pointed
    assert not sheet.pixels[right.left :].any()


@pytest.mark.parametrize("toy", ["classic", "plastic"])
def test_the_label_hides_no_cup(toy, monkeypatch):
    boxes = []
    monkeypatch.setattr(Canvas, "panel", lambda _, box, *__: boxes.append(box))
    for joint in range(14):
        sheet = Sheet({joint: {"strain": 1.0, "mode": "hinge"}}, toy)
        label = edges(polygon(*(boxes[joint].at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1)))))
        for block, pose in zip(sheet.geometry.blocks, sheet.poses.blocks, strict=True):
            assert not overlap(label, edges(sheet.camera.outline_on_stage(placed(block.hull, pose)))), joint
