"""The list of challenges."""

from concurrent.futures import Future
from functools import partial

import pygame

from archsim.base.errors import InputError, printable
from archsim.game.challenges import catalogue, words
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.catalogue import ChallengeFile
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.render.picture import picture
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import ARROWS, Scene
from archsim.screen.ui.stars import draw_stars
from archsim.table.live_game import in_background
from archsim.table.modes.challenge import ChallengeMode, own_folder, star_count
from archsim.table.settings import TableSettings

COLUMNS, ROWS = 6, 4
PAGE = COLUMNS * ROWS
GRID, GAP = Box(24, 66, 1240, 552), 8
DETAILS = Box(190, 620, 860, 90)


class ChallengeList(Scene):
    """A card for each challenge. Start positions are built one by one in the background, for their pictures."""

    def __init__(self, settings: TableSettings, routes: Routes, wanted: ChallengeFile | None = None) -> None:
        super().__init__(routes.app)
        self._settings, self._routes = settings, routes
        self.entries = catalogue.entries(own_folder())
        if wanted and wanted not in self.entries:
            self.entries.append(wanted)
        self.chosen = self.entries.index(wanted) if wanted else self._next_unsolved()
        self.opened: dict[int, Attempt | str] = {}  # a start position, or why there is none
        self._opening: tuple[int, Future[Attempt | str]] | None = None
        self._pictures: dict[int, pygame.Surface] = {}
        settings.seat_alone(self.app.memory.now.steady_hand)

    def play(self) -> None:
        """The file is read again, so that its author sees each change."""
        index = self.chosen
        self.opened.pop(index, None)
        self._pictures.pop(index, None)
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
        if self._opening and self._opening[1].done():
            self.opened.setdefault(self._opening[0], self._opening[1].result())
            self._opening = None
        waiting = [index for index in (self.chosen, *self._page()) if index not in self.opened]
        if waiting and not self._opening:
            self._opening = waiting[0], in_background(partial(_opened, self.entries[waiting[0]]))

    def key(self, key: int) -> bool:
        if key in ARROWS:
            way = complex(ARROWS[key])
            self._choose(self.chosen + int(way.real + COLUMNS * way.imag))
        return key in ARROWS

    def pointer(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION:
            self.chosen = next((index for index in self._page() if _card(index).holds(self.app.mouse)), self.chosen)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        button, first = self.app.button, self._page()[0]
        canvas.text("Challenges", MIDDLE + 34j, 34, bold=True)
        earned, possible = star_count(self.app.memory)
        canvas.text(f"{earned} of {possible} stars", GRID.x + 36j, 20, theme.ACCENT, True, 0)
        for index in self._page():
            self._draw_card(canvas, index)
        self._draw_details(canvas)
        button(Box(1066, 630, 190, 70), "Play", self.play, primary=True, size=26)
        button(Box(24, 642, 150, 46), "Back", self._routes.menu, pygame.K_ESCAPE)
        if len(self.entries) > PAGE:
            later = first + PAGE if first + PAGE < len(self.entries) else 0
            label = f"Page {first // PAGE + 1} of {(len(self.entries) - 1) // PAGE + 1}"
            button(Box(1066, 16, 190, 40), label, partial(self._choose, later), pygame.K_p)

    def _draw_card(self, canvas: Canvas, index: int) -> None:
        box, entry, start = _card(index), self.entries[index], self.opened.get(index)
        self.app.button(box, "", partial(self._play, index), on=index == self.chosen)
        frame, title = Box(box.x + 6, box.y + 6, box.width - 12, box.height - 50), printable(entry.name)
        foot = complex(box.x + 10, box.y + box.height - 13)
        if isinstance(start, Attempt):
            title, area = start.challenge.title, canvas.rectangle(frame)
            canvas.surface.blit(self._picture(index, start, area.size), area)
            kind = f"{start.challenge.goal.kind.capitalize()} · {start.challenge.toy}"
            canvas.text(kind, foot, 13, theme.MUTED, align=0, width=box.width - 74)
        else:
            canvas.panel(frame, theme.PANEL, 6)
            canvas.text("Cannot be played" if start else "", frame.centre, 15, theme.BAD)
        canvas.text(f"{index + 1}. {title}", foot - 19j, 15, bold=True, align=0, width=box.width - 18)
        draw_stars(canvas, foot + box.width - 42, self.app.memory.now.stars.get(entry.key, 0), 7.5)

    def _draw_details(self, canvas: Canvas) -> None:
        start, middle = self.opened.get(self.chosen), DETAILS.centre
        canvas.panel(DETAILS, theme.PANEL)
        if isinstance(start, str):
            canvas.paragraph(start, DETAILS.grown(-8), 16, theme.BAD)
        elif start:
            challenge, width = start.challenge, DETAILS.width - 20
            canvas.text(words.goal(challenge), middle - 26j, 21, bold=True, width=width)
            canvas.text(challenge.tip, middle + 2j, 15, theme.MUTED, width=width)
            more = "  ·  ".join(map(words.criterion, challenge.stars))
            canvas.text(f"A star more for each:  {more}", middle + 27j, 16, theme.ACCENT, width=width)

    def _picture(self, index: int, start: Attempt, size: tuple[int, int]) -> pygame.Surface:
        if index not in self._pictures or self._pictures[index].get_size() != size:
            large = pygame.surfarray.make_surface(picture(start, size=(560, 240)).swapaxes(0, 1))
            self._pictures[index] = pygame.transform.smoothscale(large, size)
        return self._pictures[index]

    def _page(self) -> range:
        first = self.chosen // PAGE * PAGE
        return range(first, min(first + PAGE, len(self.entries)))

    def _next_unsolved(self) -> int:
        stars = self.app.memory.now.stars
        return min(range(len(self.entries)), key=lambda index: stars.get(self.entries[index].key, 0))

    def _choose(self, index: int) -> None:
        self.chosen = min(max(index, 0), len(self.entries) - 1)

    def _play(self, index: int) -> None:
        self.chosen = index
        self.play()


def _card(index: int) -> Box:
    row, column = divmod(index % PAGE, COLUMNS)
    width, height = GRID.width / COLUMNS, GRID.height / ROWS
    return Box(GRID.x + column * width, GRID.y + row * height, width - GAP, height - GAP)


def _opened(entry: ChallengeFile) -> Attempt | str:
    try:
        return entry.attempt()
    except InputError as error:
        return printable(str(error))
