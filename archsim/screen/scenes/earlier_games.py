"""The saved games, to watch or to carry on."""

import time
from functools import partial
from pathlib import Path

import pygame

from archsim.base.errors import ArchsimError, InputError
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.page import draw_page
from archsim.table import prompts
from archsim.table.modes.carrying_on import reopen
from archsim.table.settings import TableSettings
from archsim.table.toys import toy_name

A_PAGE = 7


class EarlierGames(Scene):
    """Newest first. One file is opened a frame, so that the page shows at once."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._settings, self._routes = settings, routes
        self._paths, self._first = settings.autosaves.newest_first(), 0
        self._opened: dict[Path, tuple[Record | None, str, str]] = {}  # with its two lines
        self.message = ""

    @property
    def _shown(self) -> list[Path]:
        return self._paths[self._first : self._first + A_PAGE]

    def update(self, seconds: float) -> None:
        if path := next((path for path in self._shown if path not in self._opened), None):
            self._opened[path] = _opened(path)

    def draw(self, canvas: Canvas) -> None:
        button, count = self.app.button, len(self._paths)
        draw_page(self.app, "Earlier games", self._routes.menu, "Every game is saved as it is played.")
        if not count:
            canvas.text("None yet.", MIDDLE + 360j, 22, theme.MUTED)
        for row, path in enumerate(self._shown):
            box = Box(60, 134 + 70 * row, 1160, 62)
            record, first, second = self._opened.get(path, (None, "…", ""))
            canvas.panel(box, theme.PANEL, 12)
            width = 840 if record else 1120
            canvas.text(first, complex(80, box.y + 21), 19, theme.INK if record else theme.WARN, False, 0, width)
            canvas.text(second, complex(80, box.y + 45), 15, theme.MUTED, False, 0, width)
            if record:
                button(Box(1080, box.y + 9, 130, 44), "Watch", partial(self._routes.watch, record), primary=not row)
            if record and not record.state.outcome:
                button(Box(940, box.y + 9, 130, 44), "Continue", partial(self._continue, path))
        canvas.paragraph(self.message, Box(250, 640, 590, 54), 16, theme.WARN)
        for x, label, key, first_row in (
            (860, "Newer", pygame.K_PAGEUP, self._first - A_PAGE),
            (1046, "Older", pygame.K_PAGEDOWN, self._first + A_PAGE),
        ):
            turn = partial(setattr, self, "_first", first_row)
            button(Box(x, 644, 174, 46), label, turn, key, enabled=0 <= first_row < count)

    def _continue(self, path: Path) -> None:
        try:
            self._routes.carry_on(reopen(path, self._settings, self.app.memory))
        except InputError as error:
            self.message = str(error)
            del self._opened[path]


def _opened(path: Path) -> tuple[Record | None, str, str]:
    try:
        record, when = load_record(path), time.localtime(path.stat().st_mtime)
    except (ArchsimError, OSError) as error:
        return None, f"{path.name} cannot be opened", str(error)
    names = prompts.shown_names(record.players)
    end = prompts.headline(names, record.state) if record.state.outcome else "Unfinished"
    facts = time.strftime("%Y-%m-%d %H:%M", when), toy_name(record.toy), prompts.pieces(record.state.pieces_placed), end
    return record, ", ".join(names[: len(record.players)]), "  ·  ".join(facts)
