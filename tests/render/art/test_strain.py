from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

from archsim import load_toy
from archsim.game.danger import read_joints
from archsim.render.art import strain
from archsim.render.art.camera import Camera
from archsim.render.paint.canvas import Canvas
from archsim.toy.geometry import geometry_of
from archsim.toy.position.poses import as_built, placed
from archsim.toy.shape.plane import edges, overlap, polygon


class Sheet:
    """An empty arch's strain alone, on black, with some joints' readings changed."""

    def __init__(self, changes, toy="classic", clock_s=0.0, words=True):
        self.geometry, self.camera = geometry_of(load_toy(toy)), Camera.on_toy(load_toy(toy))
        self.poses, self.canvas = as_built(self.geometry), Canvas(pygame.Surface((960, 540), depth=32))
        sound = read_joints(self.geometry, self.poses, {})
        joints = tuple(replace(joint, **changes.get(joint.joint, {})) for joint in sound.joints)
        self.reading = replace(sound, joints=joints)
        strain.draw_strain(self.canvas, self.camera, self.geometry, self.poses, self.reading, clock_s, words)
        self.pixels = pygame.surfarray.array3d(self.canvas.surface).astype(int)

    def around(self, joint):
        x, y = self.canvas.pixel(self.camera.on_stage(sum(self.reading.joints[joint].ends) / 2))
        return self.pixels[x - 6 : x + 6, y - 6 : y + 6].mean(axis=(0, 1))


def test_a_sound_arch_is_left_clean():
    assert not Sheet({}).pixels.any()


def test_a_seam_goes_through_amber_to_a_pulsing_red():
    faint, amber, red = (Sheet({3: {"strain": level}}).around(3) for level in (0.25, 0.6, 1.0))
    assert 0 < faint[0] < amber[0]
    assert amber[1] / amber[0] > 0.6 > red[1] / red[0]
    assert not Sheet({3: {"strain": 1.0}}).around(9).any()
    assert Sheet({3: {"strain": 1.0}}, clock_s=0.15).around(3)[0] > red[0]
    assert Sheet({3: {"strain": 0.6}}, clock_s=0.15).around(3)[0] == amber[0]


def test_a_slip_is_marked_without_words_too():
    plain, worded = (Sheet({3: {"slip_cm": 0.4}}, words=words).pixels.any(axis=2).sum() for words in (False, True))
    assert 0 < plain < worded / 4


def test_only_the_worst_joints_are_named():
    changes = {joint: {"strain": 0.7, "slip_cm": 0.2} for joint in range(14)}
    changes |= {2: {"strain": 0.9, "mode": "hinge"}, 6: {"slip_cm": -0.52}, 13: {"slip_cm": 0.4}}
    sheet = Sheet(changes)
    said = [(joint.joint, text) for joint, text in strain.labels(sheet.geometry, sheet.reading)]
    assert said == [(2, "about to hinge open"), (6, "slipped 5 mm"), (13, "slipped 4 mm")]


@pytest.mark.parametrize("toy", ["classic", "plastic"])
def test_labels_hide_no_cup_and_no_other_label(toy, monkeypatch):
    boxes = []
    monkeypatch.setattr(Canvas, "panel", lambda _, box, *__: boxes.append(box))
    for joint in range(14):
        boxes.clear()
        changes = {(joint + step) % 14: {"slip_cm": 0.5} for step in (-2, 2)}
        sheet = Sheet(changes | {joint: {"strain": 1.0, "mode": "hinge", "slip_cm": 0.3}}, toy)
        corners = np.array([0, 1, 1 + 1j, 1j])
        labels = [edges(polygon(*(complex(x, y) + corners.real * w + 1j * corners.imag * h))) for x, y, w, h in boxes]
        cups = [
            edges(sheet.camera.outline_on_stage(placed(block.hull, pose)))
            for block, pose in zip(sheet.geometry.blocks, sheet.poses.blocks, strict=True)
        ]
        assert len(labels) == 3
        assert not any(overlap(label, cup) for label in labels for cup in cups), joint
        assert not any(overlap(*pair) for pair in combinations(labels, 2)), joint
