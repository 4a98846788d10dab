"""People at a quiz."""

from unittest.mock import patch

from window import Person

from archsim.party.double_press import PAUSE_S


class Unhurried(Person):
    """Rests before each press, so that none is taken for half of a double one."""

    def post(self, kind, **fields):
        self.app.clock_s += 2 * PAUSE_S
        super().post(kind, **fields)


def words_shown(person):
    shown = []
    with patch("archsim.render.paint.canvas.Canvas.paragraph", lambda _, text, *a, **k: shown.append(text)):
        person.app.frame(0)
    return shown
