"""The saved games, to watch or to carry on."""

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from archsim.base.errors import ArchsimError, DamagedFile
from archsim.game.record import Record
from archsim.game.record_file import load_record
from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.menu_page import MenuPage
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.toy_picture import paint_toy
from archsim.screen.ui.app import App
from archsim.screen.ui.page import Pager, cells_of, draw_page, icon_button
from archsim.screen.ui.stills import Stills
from archsim.table import prompts
from archsim.table.hosting.saves import left_hosted
from archsim.table.memory import Memory
from archsim.table.modes.daily import day_name, today
from archsim.table.settings import TableSettings


class Listed(NamedTuple):
    """A save, and the two lines that are said of it."""

    record: Record | None
    headline: str
    facts: str
    hosted: Path | None = None  # the save of the hosted match that waits with it


class EarlierGames(MenuPage):
    """Newest first. One file is opened a frame, so that the page shows at once."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app, settings, routes)
        self._pager = Pager(app)
        self.refresh()

    def refresh(self) -> None:
        self._paths, self._stills = self.settings.autosaves.newest_first(), Stills()
        self._shown: list[Path] = []
        self.listed: dict[Path, Listed] = {}

    def update(self, seconds: float) -> None:
        if path := next((path for path in self._shown if path not in self.listed), None):
            self.listed[path] = _listed(path, self.app.memory)

    def draw(self, canvas: Canvas) -> None:
        page = draw_page(self.app, "Earlier games", self.routes.menu, message=self.message)
        if not self._paths:
            canvas.text("Every game that you play is kept here.", page.content.centre, 22, outlined=True)
        cells = cells_of(page.content, 410, 112, 8)
        self._shown = [self._paths[index] for index in self._pager.draw(page.corner, len(self._paths), len(cells))]
        for path, cell in zip(self._shown, cells, strict=False):
            canvas.card(cell)
            if path in self.listed:
                self._draw_game(canvas, cell.grown(-8), path)

    def _draw_game(self, canvas: Canvas, box: Box, path: Path) -> None:
        app, (record, headline, facts, hosted) = self.app, self.listed[path]
        frame, box = box.cut_left(min(0.3 * box.width, 1.7 * box.height) if record else 0, 12)
        foot, words = box.cut_bottom(42, 4)
        canvas.text(headline, words.at(0, 0.28), 19, theme.INK if record else theme.WARN, True, 0, words.width)
        canvas.text(facts, words.at(0, 0.74), 15, theme.MUTED, False, 0, words.width)
        if not record:
            return
        standing = next((step for step in reversed(record.steps) if not step.collapse), record.steps[0])
        self._stills.draw(canvas, frame, path, partial(paint_toy, toy=record.toy, poses=standing.poses))
        watch, foot = foot.cut_right(96, 6)
        icon_button(
            app, watch, "play", "Watch", partial(self.routes.watch, record), primary=path == self._shown[0], size=16
        )
        if hosted:
            host, foot = foot.cut_right(100, 6)
            app.button(host, "Host again", partial(self.host_again, hosted), size=16)
        elif not record.state.outcome:
            carry_on, foot = foot.cut_right(90, 6)
            app.button(carry_on, "Carry on", partial(self.carry_on, path), size=16)
        pitch = min((foot.width - 36) / max(len(record.players) - 1, 1), 40)
        for seat, player in enumerate(record.players):
            mood = "sad" if record.state.outcome and record.state.outcome.loser == seat else "calm"
            draw_face(canvas, foot.at(0, 0.5) + 18 + seat * pitch, 16, player, seat, mood)


def _listed(path: Path, memory: Memory) -> Listed:
    try:
        record, when = load_record(path), datetime.fromtimestamp(path.stat().st_mtime)
    except (ArchsimError, OSError) as error:
        why = "It is damaged." if isinstance(error, DamagedFile) else "It is unreadable, or from a newer archsim."
        return Listed(None, "This game cannot be opened", why)
    names, day = prompts.shown_names(record.players), when.date()
    headline = (
        prompts.headline(names, record.state) if record.state.outcome else ", ".join(names[: len(record.players)])
    )
    date = f"Today, {when:%H:%M}" if day == today() else day_name(day) + f" {day.year}" * (day.year != today().year)
    facts, hosted = f"{date} · {prompts.pieces(record.state.pieces_placed)}", left_hosted(path, memory)
    return Listed(record, headline, facts, hosted.file.path if hosted else None)
