"""The first screen."""

from collections.abc import Callable

import pygame

from archsim.errors import InputError
from archsim.game.bots.loading import own_bot_modules
from archsim.game.record_file import load_record
from archsim.game.replay import resume
from archsim.rules.referee import MAX_SEATS
from archsim.screen.draw import prompts
from archsim.screen.draw.camera import Camera
from archsim.screen.draw.painter import Painter
from archsim.screen.scenes.sitting import Screens, Sitting
from archsim.screen.ui import theme
from archsim.screen.ui.app import App
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.guide import ARCH_RIVAL_CARDS, Guide
from archsim.screen.ui.lineup import Lineup
from archsim.toy.poses import as_built


class Menu(Lineup):
    def __init__(self, app: App, sitting: Sitting, screens: Screens) -> None:
        super().__init__(app, sitting.players, sitting.first, range(1, MAX_SEATS + 1), bots=True)
        self._sitting, self._screens = sitting, screens
        self._saved = sitting.autosaves.last(load_record)
        self.message, sitting.autosaves.trouble = sitting.autosaves.trouble, ""
        self._painter = Painter(sitting.toy, Camera.on_toy(sitting.toy, 950 + 372j, 520 + 372j))

    def draw(self, canvas: Canvas) -> None:
        app = self.app
        canvas.backdrop()
        width = canvas.text("arch", 60 + 72j, 64, bold=True, align=0)
        canvas.text("sim", 60 + width + 72j, 64, theme.RIVAL, True, align=0)
        self.draw_form(canvas, "Load the arch. Don't be the one who makes it fall.")
        canvas.panel(Box(690, 372, 520, 4), (150, 104, 76), 2)
        self._painter.draw(canvas, as_built(self._painter.geometry))

        app.button(Box(690, 410, 520, 72), "Play", self.guarded(self._play), primary=True, size=28)
        record = self._saved[1] if self._saved else None
        if record and record.state.outcome:
            app.button(
                Box(690, 494, 520, 52), "Watch the last game", lambda: self._screens.watch(record), pygame.K_w, size=20
            )
        else:
            label = "Continue the last game" + (f" ({prompts.pieces(record.state.pieces_placed)})" if record else "")
            app.button(
                Box(690, 494, 520, 52), label, self.guarded(self._continue), pygame.K_c, enabled=bool(record), size=20
            )
        draw_common_buttons(app, lambda: app.show(Guide(app, ARCH_RIVAL_CARDS)))
        canvas.text("An unofficial simulation of Arch Rival, with assumed dimensions.", MIDDLE + 696j, 15, theme.MUTED)

    def _play(self) -> None:
        self._sitting.players, self._sitting.first = self.players(), self.first
        self._screens.build()

    def _continue(self) -> None:
        assert self._saved
        path, record = self._saved
        if own_bot_modules(record.players) and record.players != self._sitting.players:
            raise InputError(f"That game runs a bot's own code. If you trust it, use --resume {path} with --players.")
        self._screens.play(resume(record, record.players), path)


def draw_common_buttons(app: App, guide: Callable[[], None]) -> None:
    """The row at the foot of every game's menu."""
    app.button(Box(690, 558, 146, 46), "How to play", guide, pygame.K_h, size=16)
    app.sound_button(Box(844, 558, 130, 46))
    app.button(Box(982, 558, 146, 46), "Full screen", app.toggle_full_screen, pygame.K_F11, size=16)
    app.button(Box(1136, 558, 74, 46), "Quit", app.quit, size=16)
