"""The list of challenges."""

import time
from contextlib import suppress
from functools import partial

import pygame

from archsim.base.errors import InputError, printable
from archsim.game.challenges import catalogue, words
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.catalogue import ChallengeFile
from archsim.game.challenges.challenge import load_challenge
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.toy_picture import paint_toy
from archsim.screen.ui.app import Scene
from archsim.screen.ui.buttons import NO_WORDS, ink_of
from archsim.screen.ui.keyboard import ARROWS
from archsim.screen.ui.page import GAP, Pager, cells_of, draw_page, icon_button
from archsim.screen.ui.stars import draw_star, draw_stars
from archsim.screen.ui.stills import Stills
from archsim.table.modes.challenge import ChallengeMode, own_folder, star_count
from archsim.table.settings import TableSettings

BUILDING_S = 0.012  # of each frame, while pictures are missing


class ChallengeList(Scene):
    """A card for each challenge. Start positions are built a few in each frame, for their pictures."""

    def __init__(self, settings: TableSettings, routes: Routes, wanted: ChallengeFile | None = None) -> None:
        super().__init__(routes.app)
        self._settings, self._routes = settings, routes
        self.entries = catalogue.entries(own_folder())
        if wanted and wanted not in self.entries:
            self.entries.append(wanted)
        self.chosen = self.entries.index(wanted) if wanted else self._next_unsolved()
        self.opened: dict[int, Attempt | str] = {}  # a start position, or why there is none
        self._titles = [_title(entry) for entry in self.entries]
        self._stills, self._pager = Stills(), Pager(self.app, turned=self._choose)
        self._cards: dict[int, Box] = {}  # as they were last drawn
        self._columns = 1

    def play(self) -> None:
        """The file is read again, so that its author sees each change."""
        index = self.chosen
        self.opened.pop(index, None)
        self._stills.forget(index)
        try:
            mode = ChallengeMode(self._settings, self.app.memory, self.entries[index:])
        except InputError as error:
            self.opened[index] = printable(str(error))
            self.app.show(self)
        else:
            self._routes.play(mode)

    def play_after(self, entry: ChallengeFile) -> None:
        self._play(self.entries.index(entry) + 1)

    def come_back_from(self, entry: ChallengeFile) -> None:
        self.chosen = self._next_unsolved() if self.app.memory.now.stars.get(entry.key) else self.entries.index(entry)
        self.app.show(self)

    def update(self, seconds: float) -> None:
        until = time.perf_counter() + BUILDING_S
        for index in (self.chosen, *self._cards):
            if index not in self.opened:
                self.opened[index] = _opened(self.entries[index])
                if time.perf_counter() > until:
                    return

    def key(self, key: int) -> bool:
        if key in ARROWS:
            way = complex(ARROWS[key])
            self._choose(self.chosen + int(way.real + self._columns * way.imag))
        return key in ARROWS

    def pointer(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self.chosen = next(
                (index for index, card in self._cards.items() if card.holds(self.app.mouse)), self.chosen
            )

    def draw(self, canvas: Canvas) -> None:
        app = self.app
        stars = "{} of {} stars".format(*star_count(app.memory)) + " · steady hand" * app.memory.now.steady_hand
        page = draw_page(app, "Challenges", self._routes.menu, stars)
        details, grid = page.content.cut_bottom(150 if canvas.portrait else 88, GAP)
        cells = cells_of(grid, 136, 118, len(self.entries))
        self._columns, self._pager.at = sum(cell.y == cells[0].y for cell in cells), self.chosen
        self._cards = dict(zip(self._pager.draw(page.corner, len(self.entries), len(cells)), cells, strict=False))
        for index, card in self._cards.items():
            self._draw_card(canvas, card, index)
        play, details = details.cut_bottom(56, 6) if canvas.portrait else details.cut_right(0.19 * details.width, GAP)
        self._draw_details(canvas, details)
        icon_button(app, play.at_most(play.width, 0.5 * play.width), "play", "Play", self.play, primary=True, size=26)

    def _draw_card(self, canvas: Canvas, box: Box, index: int) -> None:
        entry, start, chosen = self.entries[index], self.opened.get(index), index == self.chosen
        title = start.challenge.title if isinstance(start, Attempt) else self._titles[index]
        self.app.button(box, title, partial(self._play, index), on=chosen, words=NO_WORDS)
        foot, frame = box.grown(-5).cut_bottom(30)
        if isinstance(start, Attempt):
            self._stills.draw(canvas, frame, index, lambda still: paint_toy(still, start.toy, start.world.poses()))
        else:
            canvas.panel(frame, theme.PANEL)
            canvas.text("Cannot be played" if start else "", frame.centre, 14, theme.BAD, width=frame.width)
        canvas.text(str(index + 1), frame.at(0, 0) + 8 + 14j, 15, theme.MUTED, True, 0)
        canvas.text(title, foot.at(0.5, 0.42), 16, ink_of(bright=chosen), True, width=foot.width)
        stars = Box.around(frame.at(0.5, 1) - 12j, 66, 22)
        canvas.panel(stars, theme.DARK, 11, opacity=0.8)
        draw_stars(canvas, stars.centre, self.app.memory.now.stars.get(entry.key, 0), 8)

    def _draw_details(self, canvas: Canvas, box: Box) -> None:
        start = self.opened.get(self.chosen)
        canvas.card(box)
        if isinstance(start, str):
            canvas.paragraph(start, box.grown(-8), 16, theme.BAD)
        elif start:
            goal, more = box.grown(-10).cut_top(40)
            canvas.paragraph(words.goal(start.challenge), goal, 22, bold=True)
            criteria = start.challenge.stars
            for star, cell in zip(criteria, more.at_most(520).grid(len(criteria) or 1), strict=False):
                width = canvas.text(words.criterion(star), cell.centre + 12, 16, theme.MUTED, width=cell.width - 28)
                draw_star(canvas, cell.centre - width / 2 - 2, 9, "open")

    def _next_unsolved(self) -> int:
        stars = self.app.memory.now.stars
        return min(range(len(self.entries)), key=lambda index: stars.get(self.entries[index].key, 0))

    def _choose(self, index: int) -> None:
        self.chosen = min(max(index, 0), len(self.entries) - 1)

    def _play(self, index: int) -> None:
        self.chosen = index
        self.play()


def _title(entry: ChallengeFile) -> str:
    try:
        return load_challenge(entry.path).title
    except InputError:
        return printable(entry.name)


def _opened(entry: ChallengeFile) -> Attempt | str:
    """Fast physics is enough for a picture, but not to call a challenge faulty."""
    with suppress(InputError):
        return Attempt(load_challenge(entry.path), "fast")
    try:
        return entry.attempt()
    except InputError as error:
        return printable(str(error))
