"""The settings."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame

from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.rules.referee import MAX_SEATS
from archsim.screen.scenes.records import Records
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_choices, draw_page, icon_button

SETTINGS: dict[str, tuple[str, Mapping[str, object]]] = {  # by key in the memory
    "volume": ("Volume", {"Off": 0.0, "Low": 0.3, "Mid": 0.55, "High": 0.8, "Full": 1.0}),
    "steady_hand": ("Hand · steady is easier, with its own records", {"Real": False, "Steady": True}),
    "pointer_sensitivity": ("Pointer sensitivity", {"Finest": 0.4, "Fine": 0.7, "Medium": 1.0, "Fast": 1.5}),
    "bot_speed": ("Bots' speed", {"Slow": 0.6, "Normal": 1.0, "Quick": 2.0, "Hasty": 4.0}),
    "text_size": ("Text size", {"Usual": 1.0, "Large": 1.15, "Largest": 1.3}),
    "reduced_motion": ("Motion", {"Lively": False, "Reduced": True}),
}
SCREENS = {"Window": False, "Full screen": True}


class SettingsMenu(Scene):
    """A change acts, and is kept, at once."""

    def __init__(self, app: App, back: Callable[[], None]) -> None:
        super().__init__(app)
        self._back = back
        self._focused: int | None = None  # a button's place in the order, while a change moves them all

    def draw(self, canvas: Canvas) -> None:
        app, memory = self.app, self.app.memory
        content = draw_page(app, "Settings", self._back, message=memory.trouble).content
        count, columns = len(SETTINGS) + 2, 1 if canvas.portrait else 2
        *cells, screen, records = content.at_most(1000, 120 * count / columns).grid(columns, count // columns, 8)
        for cell, (key, (label, options)) in zip(cells, SETTINGS.items(), strict=True):
            canvas.card(cell)
            draw_choices(app, _inside(cell), label, options, getattr(memory.now, key), partial(self._set, key))
        canvas.card(screen)
        draw_choices(app, _inside(screen), "Screen", SCREENS, pygame.display.is_fullscreen(), self._set_full_screen)
        icon_button(app, records, "trophy", "Records", lambda: app.show(Records(app)), size=22)
        if self._focused is not None:
            app.focus, self._focused = app.buttons[self._focused].box.centre, None

    def _set(self, key: str, value: object) -> None:
        app, values = self.app, {key: value}
        if key == "steady_hand":
            values["steady_seats"] = tuple(range(MAX_SEATS)) if value else ()
        if key == "volume" and app.sounds.muted:
            app.sounds.toggle()
        app.memory.remember(**values)
        app.sounds.volume = app.memory.now.volume
        app.sounds.play("click")
        self._focused = next((index for index, b in enumerate(app.buttons) if b.box.centre == app.focus), None)

    def _set_full_screen(self, wanted: bool) -> None:
        if wanted != pygame.display.is_fullscreen():
            self.app.toggle_full_screen()


def _inside(card: Box) -> Box:
    return card.at_most(card.width - 20, max(0.76 * card.height, min(card.height - 6, 66)))
