"""The first scene: one Play button over a rocking arch, and a row of doors to everything else."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from archsim.render.art.camera import Camera
from archsim.render.art.logo import draw_logo
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.daily import DailyPage
from archsim.screen.scenes.earlier_games import EarlierGames
from archsim.screen.scenes.how_to_play import how_to_play
from archsim.screen.scenes.ladder import Ladder
from archsim.screen.scenes.match_menu import MatchMenu
from archsim.screen.scenes.menu_page import MenuPage
from archsim.screen.scenes.rocking_arch import RockingArch
from archsim.screen.scenes.routes import Routes
from archsim.screen.scenes.settings import SettingsMenu
from archsim.screen.scenes.toy_menu import ToyMenu
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.buttons import NO_WORDS
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.page import GAP, draw_message, icon_button, margin_of, message_height
from archsim.table.modes.daily import DAILY_TOY, streak
from archsim.table.modes.front_door import next_up
from archsim.table.modes.guide import Guide
from archsim.table.modes.solo import Solo
from archsim.table.settings import TableSettings
from archsim.table.toys import playable

QUIZZES = {"arrogance": ("Arrogance", "A quiz of bids and bluffs"), "trivia": ("Five categories", "A trivia quiz")}
UNOFFICIAL = "An unofficial simulation of Arch Rival"


class Door(NamedTuple):
    """A way out of the menu."""

    label: str
    icon: str
    go: Callable[[], None]
    key: int | None = None


class Menu(MenuPage):
    """Play starts whatever is next for the person who plays alone."""

    def __init__(self, app: App, settings: TableSettings, routes: Routes) -> None:
        super().__init__(app, settings, routes)
        self.refresh()
        self.message = " ".join(filter(None, (settings.autosaves.take_trouble(), app.memory.take_trouble())))
        self._toy = playable(DAILY_TOY)
        self.arch = RockingArch(self._toy)
        self._choosing_quiz = False

    def refresh(self) -> None:
        self.next_up, self._streak = next_up(self.settings, self.app.memory), streak(self.app.memory)

    def update(self, seconds: float) -> None:
        if not self.app.memory.now.reduced_motion:
            self.arch.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        stage = canvas.box
        margin, unit = margin_of(stage), min(stage.width, stage.height) / 720
        foot, rest = stage.cut_bottom(26)
        doors, rest = rest.cut_bottom((2 if canvas.portrait else 1) * (40 + 40 * unit))
        if canvas.portrait:
            logo, rest = rest.cut_top(0.3 * rest.height)
            logo = logo.cut_top(48 + margin)[1]
            below, arch = rest.cut_bottom(0.32 * rest.height)
        else:
            logo, arch = rest.cut_top(0.24 * rest.height, -0.03 * rest.height)
            logo = logo.grown(-4).moved(12j * unit)
        room = complex(0.88 * arch.width, arch.height - 10 * unit)
        camera = Camera.on_toy(self._toy, arch.at(0.5, 1) - 18j * unit, room)
        self.arch.draw(canvas, camera)
        self._draw_play(
            canvas, below.at_most(330 * unit + 90, 0.74 * below.height) if canvas.portrait else self._opening(camera)
        )
        self._draw_doors(canvas, doors.at_most(min(stage.width - 2 * margin, 960)))
        self._draw_corners(stage.grown(-margin).cut_top(44)[0])
        canvas.text(UNOFFICIAL, foot.centre, 14, theme.INK, outlined=True)
        if self.message:
            box = stage.grown(-margin).at_most(700).cut_top(44, GAP)[1]
            draw_message(self.app, box.cut_top(message_height(self.app, self.message, box.width))[0], self.message)
        else:
            draw_logo(canvas, logo.at_most(0.96 * stage.width))
        if self._choosing_quiz:
            self._draw_quizzes(canvas)

    def _opening(self, camera: Camera) -> Box:
        """A box under the arch."""
        inner = self.arch.world.geometry.joints.inner
        half, low, high = inner.real.max(), inner.imag.min(), inner.imag.max()
        width = max(1.15 * half * camera.zoom, 170)
        return Box.around(camera.on_stage(1j * (low + 0.32 * (high - low))), width, 0.3 * width + 34)

    def _draw_play(self, canvas: Canvas, box: Box) -> None:
        note, button = box.cut_bottom(26, 8)
        if hosted := self.next_up.hosted:
            host = partial(self.host_again, hosted)
            icon_button(self.app, button, "phone", "Host again", host, primary=True, size=0.34 * button.height)
        else:
            key = pygame.K_c if self.next_up.waiting else None
            icon_button(self.app, button, "play", "Play", self._play, key, primary=True, size=0.46 * button.height)
        size = 12 + button.height / 15
        width = lettering.width_of(self.next_up.note, canvas.size(size), True) / canvas.scale
        canvas.panel(Box.around(note.centre, width + 24, note.height), theme.DARK, 13, opacity=0.8)
        canvas.text(self.next_up.note, note.centre, size, bold=True)

    def _draw_doors(self, canvas: Canvas, box: Box) -> None:
        doors = (
            Door("Friends", "friends", partial(self._open, MatchMenu), pygame.K_f),
            Door("Ladder", "trophy", partial(self._open, Ladder), pygame.K_l),
            Door("Daily", "calendar", partial(self._open, DailyPage), pygame.K_d),
            Door("Challenges", "star", self.routes.challenges, pygame.K_a),
            Door("Solo", "person", self._choose_solo_toy, pygame.K_s),
            Door("Quizzes", "speech", partial(self._choose_quiz, True), pygame.K_q),
            Door("Earlier games", "clock", partial(self._open, EarlierGames), pygame.K_w),
            Door("Guide", "flag", self._learn, pygame.K_g),
        )
        rows = 2 if canvas.portrait else 1
        for index, (door, cell) in enumerate(zip(doors, box.grid(len(doors) // rows, rows, 6), strict=True)):
            self.app.button(cell, door.label, door.go, door.key, words=NO_WORDS, colour=theme.PANEL)
            draw_icon(canvas, door.icon, cell.at(0.5, 0.32), 0.19 * cell.height, theme.seat_colour(index))
            canvas.text(door.label, cell.at(0.5, 0.7), max(cell.width / 7.5, 14), width=cell.width - 2)
            if door.label == "Daily" and self._streak:
                badge = Box(cell.right - 42, cell.y - 8, 46, 24)
                canvas.panel(badge, theme.PAINTS["orange"], 12)
                draw_icon(canvas, "flame", badge.at(0.26, 0.5), 7, theme.DARK)
                canvas.text(str(self._streak), badge.at(0.66, 0.5), 15, theme.DARK, True, width=26)

    def _draw_corners(self, box: Box) -> None:
        app, (last, rest) = self.app, box.cut_right(box.height, 6)
        for door, cell in (
            (
                Door("How to play", "help", lambda: app.show(how_to_play(app)), pygame.K_h),
                rest.cut_right(box.height)[0],
            ),
            (Door("Settings", "gear", lambda: app.show(SettingsMenu(app, self.routes.menu)), pygame.K_o), last),
            (Door("Quit", "power", app.quit), box.cut_left(box.height)[0]),
        ):
            icon_button(app, cell, door.icon, door.label, door.go, door.key, colour=theme.PANEL)

    def _draw_quizzes(self, canvas: Canvas) -> None:
        app, box = self.app, canvas.box.at_most(400, 280)
        app.dialogue(box)
        head, rest = box.grown(-18).cut_top(44, GAP)
        canvas.text("Quizzes", head.at(0.01, 0.5), 26, bold=True, align=0)
        for (kind, (title, note)), cell in zip(QUIZZES.items(), rest.grid(1, len(QUIZZES), GAP), strict=True):
            app.button(cell, title, partial(self.routes.quiz, kind), size=23, note=note)
        icon_button(app, head.cut_right(44)[0], "close", "Close", partial(self._choose_quiz, False), pygame.K_ESCAPE)

    def _choose_quiz(self, choosing: bool) -> None:
        self._choosing_quiz, self.app.focus = choosing, None

    def _open(self, scene: Callable[[App, TableSettings, Routes], Scene]) -> None:
        self.app.show(scene(self.app, self.settings, self.routes))

    def _play(self) -> None:
        if not self.next_up.waiting:
            self.refresh()  # Another window may have left a game since.
        if self.next_up.waiting:
            self.carry_on(self.next_up.waiting.file.path)
        elif self.next_up.kind == "guide":
            self._learn()
        elif self.next_up.mode:
            self.routes.play(self.next_up.mode)

    def _learn(self) -> None:
        self.app.memory.remember(guide_offered=True)
        self.routes.play(Guide(self.settings, self.app.memory))

    def _choose_solo_toy(self) -> None:
        def play() -> None:
            self.routes.play(Solo(self.settings, self.app.memory, self.settings.person))

        self.app.show(ToyMenu(self.app, self.settings, self.routes.menu, solo=play))
