"""The saved games, to watch or to carry on."""

import time
from functools import partial
from pathlib import Path

import pygame

from archsim.base.errors import ArchsimError, InputError
from archsim.game.bots.loading import own_bot_modules
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.game.replay import resume
from archsim.render.paint import theme
from archsim.render.paint.canvas import MIDDLE, Box, Canvas
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.scenes.toy_menu import toy_name
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.autosaves import Saved
from archsim.screen.ui.memory import Memory
from archsim.screen.ui.page import draw_page
from archsim.table import prompts

A_PAGE = 7


def latest_unfinished(sitting: TableSettings, memory: Memory) -> Saved[Record] | None:
    """The newest save if it can be carried on; or else the newest that is remembered as left open."""
    paths, open_games = sitting.autosaves.newest_first(), memory.now.unfinished
    for path in paths[:1] + [path for path in paths[1:] if path.name in open_games][:1]:
        saved = sitting.autosaves.open(path, load_record)
        if saved and (not saved.game.state.outcome or path.name in open_games):
            return saved
    return None


def continue_saved(path: Path, sitting: TableSettings, routes: Routes) -> None:
    """As it is on disk now, since another window may have played on. Raises `InputError`."""
    saved = sitting.autosaves.open(path, load_record)
    if not saved:
        raise InputError(sitting.autosaves.take_trouble())
    record = saved.game
    routes.app.memory.refresh()
    if record.state.outcome and path.name not in routes.app.memory.now.unfinished:
        raise InputError("That game has since been finished in another window.")
    if own_bot_modules(record.players) and record.players != sitting.players:
        raise InputError(f"That game runs a bot's own code. If you trust it, use --resume {path} with --players.")
    routes.carry_on(resume(record, record.players), saved.file)


class EarlierGames(Scene):
    """Newest first. One file is opened a frame, so that the page shows at once."""

    def __init__(self, app: App, sitting: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._sitting, self._routes = sitting, routes
        self._paths, self._first = sitting.autosaves.newest_first(), 0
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
        draw_page(self.app, canvas, "Earlier games", "Every game is saved as it is played.", self._routes.menu)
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
            continue_saved(path, self._sitting, self._routes)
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
