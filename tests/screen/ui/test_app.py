import pygame
import pytest
from listening import UNDO, listening


def point_at(person, point, seconds=0):
    person.post(pygame.MOUSEMOTION, pos=person.app.canvas.pixel(point), buttons=(0, 0, 0))
    person.app.frame(seconds)


def undo_colour(person):
    return person.app.canvas.surface.get_at(person.app.canvas.pixel(UNDO.centre - 80))


def test_a_late_frame_and_the_next_are_stalled_while_their_events_are_handled():
    person, scene = listening()
    for seconds in (0.016, 0.5, 0.016, 0.016, 0.1):
        point_at(person, 500 + 500j, seconds)
    assert scene.stalls == [False, True, True, False, False]


@pytest.mark.parametrize("kind", [pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.WINDOWSIZECHANGED])
def test_the_scene_hears_that_the_pointer_is_lost_and_the_hover_ends(kind):
    person, scene = listening()
    plain = undo_colour(person)
    point_at(person, UNDO.centre)
    assert undo_colour(person) != plain
    mouse = person.app.mouse
    person.post(kind)
    person.app.frame(0)
    assert (scene.losses, person.app.mouse, undo_colour(person)) == (1, mouse, plain)


def test_the_mouse_is_not_rounded_to_units():
    person, _ = listening()
    pygame.display.set_mode((500, 290))
    person.app.frame(0)
    person.post(pygame.MOUSEMOTION, pos=(1, 2), buttons=(0, 0, 0))
    person.app.frame(0)
    assert person.app.mouse == pytest.approx((1 + 2j) / person.app.canvas.scale) and person.app.mouse.real % 1
