import numpy as np
import pygame
from falls import felled
from window import Person

from archsim.lab.stress.output.falls import falls_of
from archsim.render.paint import theme
from archsim.screen.scenes.fall_viewer import FallViewer


def test_falls_are_chapters_and_each_shows_its_hinges_where_they_are():
    falls = [fall for test in ("tilt", "load", "bump", "spread") for fall in falls_of(felled(test).designs)]
    person = Person()
    viewer = FallViewer(person.app, falls, person.app.quit)
    person.app.show(viewer)
    person.app.frame(0.1)
    assert viewer.position > 0
    for chapter, fall in enumerate(falls):
        assert viewer.clip.shots[int(viewer.position)][0] == chapter
        # A knock may leave no thrust line from its start, and so no last line to pause at.
        instant = fall.footage.telling_instants[0] or next(
            at for shown, at in viewer.clip.shots if shown == chapter and at > fall.footage.telling_instants[1]
        )
        viewer.position = viewer.clip.shots.index((chapter, instant))
        person.app.frame(0)
        canvas, camera = person.app.canvas, viewer.clip.painters[chapter].painter.camera
        hinges = fall.footage.marks(instant).hinges.values()
        assert len(hinges) >= 3
        for hinge in hinges:
            x, y = canvas.pixel(camera.on_stage(hinge))
            around = np.asarray(canvas.image(), dtype=int)[y - 4 : y + 5, x - 4 : x + 5]
            assert abs(around - theme.ACCENT).max(axis=2).min() < 25
        person.click_button("Next fall")
    assert viewer.position == viewer.last_shot
    person.press(pygame.K_ESCAPE)
    assert not person.app.running
