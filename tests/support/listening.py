"""A scene that only notes what reaches it."""

from functools import partial

import pygame
from window import Person

from archsim.render.paint.boxes import Box
from archsim.screen.ui.app import Scene

UNDO = Box(100, 100, 200, 50)


class Listener(Scene):
    """It has an Undo button on U, and takes no key itself."""

    def __init__(self, app):
        super().__init__(app)
        self.keys, self.pressed, self.mouse_events, self.stalls, self.losses = [], [], [], [], 0

    def draw(self, canvas):
        self.app.button(UNDO, "Undo", partial(self.pressed.append, "Undo"), pygame.K_u)

    def key(self, key):
        self.keys.append(key)
        return False

    def pointer(self, event):
        self.mouse_events.append(event.type)
        self.stalls.append(self.app.stalled)

    def pointer_lost(self):
        self.losses += 1


def listening():
    person = Person()
    person.app.show(Listener(person.app))
    person.app.frame(0)
    return person, person.scene
