"""What the two games' scenes share: a prompt, a board, a row of choices, and the players behind their desks."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

import pygame

from archsim.base.names import shortened
from archsim.files.autosaves import Autosaves
from archsim.party.core import PartyGame, PartyMove
from archsim.party.double_press import DoublePress
from archsim.party.layout import GAP, PartyLayout, centred_row, layout_of, split, tiles
from archsim.party.motion import Motion
from archsim.party.props import LIMELIGHT, PAPER, draw_rays
from archsim.render.art.faces import draw_face, draw_trophy
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.buttons import NO_WORDS
from archsim.screen.ui.confetti import draw_confetti
from archsim.screen.ui.page import draw_message, icon_button, message_height

G = TypeVar("G", bound=PartyGame)
LONGEST_TEAM = 90  # letters
LONG = 160  # A text of this many letters is set in the lighter, narrower type.
AGREE, REFUSE = (22, 160, 92), (220, 54, 78)  # buttons, dark enough for white words


class Choice(NamedTuple):
    """A button. A move that the rules do not allow now is greyed out."""

    label: str
    does: PartyMove | Callable[[], object]
    key: int | None = None
    primary: bool = False
    colour: theme.Colour | None = None
    on: bool = False


class Desk(NamedTuple):
    """The places that a game fills at a player's desk: its front, and a square on each side of the face."""

    front: Box
    left: Box
    right: Box


class PartyScene(Scene, Generic[G], ABC):
    """A party game on the screen."""

    layout: PartyLayout  # as last drawn

    def __init__(
        self, app: App, game: G, autosaves: Autosaves, save: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.game, self._autosaves, self._save, self._leave = game, autosaves, save, leave
        self.names = [shortened(name) for name in game.players]
        self.peeking = False  # a secret is on the screen
        self.reactions: dict[int, str] = {}  # the moods that the last move left, by seat
        self.double_press, self.motion = DoublePress(app), Motion(app)

    def do(self, move: PartyMove) -> None:
        if not self.game.allows(move):
            return
        self.peeking, self.reactions = False, {}
        sound = self.perform(move)
        self._save()
        if self.begins_a_step(move):
            self.begin_step()
        self.app.sounds.play("win" if self.game.phase == "over" else sound)

    def begins_a_step(self, move: PartyMove) -> bool:
        return True

    def begin_step(self) -> None:
        """The buttons now mean something new, maybe for someone else, so no press or focus may carry over."""
        self.double_press, self.app.focus = DoublePress(self.app), None

    def toggle_secret(self) -> None:
        self.peeking = not self.peeking
        self.begin_step()

    def guarded(self, press: Callable[[], object]) -> Callable[[], object]:
        return lambda: None if self.double_press.swallows() else press()

    def update(self, seconds: float) -> None:
        self.double_press.update()

    def close(self) -> None:
        self._autosaves.flush()

    @abstractmethod
    def perform(self, move: PartyMove) -> str:
        """Make the move, start the reactions to it, and return the name of its sound."""

    @abstractmethod
    def draw_board(self, canvas: Canvas, box: Box) -> str:
        """Draw the board and the choices of a game that goes on, and return the line that says who must do what."""

    @abstractmethod
    def draw_score(self, canvas: Canvas, seat: int, desk: Desk, ink: theme.Colour) -> None: ...

    @abstractmethod
    def status(self) -> str:
        """How far the game has come."""

    @abstractmethod
    def victory(self) -> str:
        """How the game was won."""

    def news(self) -> str:
        """What has just happened, or else the whole of a name that the prompt cuts short, such as a team's."""
        news, actor = self.game.news, self.game.actors[0]
        if not news and self.names[actor] != self.game.players[actor]:
            return textwrap.shorten(self.game.players[actor], LONGEST_TEAM, placeholder="…")
        for name in sorted(self.game.players, key=len, reverse=True):
            news = news.replace(name, shortened(name))
        return news

    def mood(self, seat: int) -> str:
        if self.game.phase == "over":
            return "gloat" if seat in self.game.winners else "sad"
        return self.reactions.get(seat, "think" if seat in self.game.actors else "calm")

    def draw(self, canvas: Canvas) -> None:
        app, game = self.app, self.game
        self.layout = layout = layout_of(canvas.box, len(game.players))
        canvas.backdrop(layout.seats[0].at(0, 0.7).imag, 0)
        board = layout.board
        if trouble := self._autosaves.trouble:
            strip, board = board.cut_top(message_height(app, trouble, board.width), GAP)
            draw_message(app, strip, trouble)
        line = self._draw_winners(canvas, board) if game.phase == "over" else self.draw_board(canvas, board)
        for seat, box in enumerate(layout.seats):
            self._draw_seat(canvas, seat, box)
        self._draw_prompt(canvas, line)
        if game.phase != "over" and (news := self.news()):
            canvas.paragraph(news, layout.news, round(16 * layout.zoom), outlined=True)
        status = layout.status
        canvas.text(self.status(), status.centre, 18 * layout.zoom**0.5, theme.MUTED, True, 0.5, status.width, True)
        icon_button(app, layout.sound, "muted" if app.sounds.muted else "sound", "Sound", app.sounds.toggle, pygame.K_m)
        icon_button(app, layout.menu, "menu", "Menu", self._leave, pygame.K_ESCAPE)
        self.motion.draw_flights(layout)
        if game.phase == "over":
            draw_confetti(canvas, self.motion.age_s("confetti", None))

    def face(
        self, canvas: Canvas, seat: int, centre: complex, radius: float, mood: str = "", look: complex = 0
    ) -> None:
        name = self.game.players[seat]
        draw_face(canvas, centre, radius, name, seat, mood or self.mood(seat), look, self.motion.clock_s)

    def card(self, canvas: Canvas, box: Box, colour: theme.Colour, text: str) -> Box:
        """Dark words on paper, in a coloured frame. Returns the frame's head, for the caller to fill."""
        zoom = self.layout.zoom
        canvas.card(box, colour, 16 * zoom, 4 * zoom)
        head, paper = box._replace(height=box.height - 3 * zoom).grown(-5 * zoom).cut_top(26 * zoom, 3 * zoom)
        canvas.panel(paper, PAPER, 12 * zoom)
        with self.motion.unfolding("card", text, paper):
            words = paper.at_most(paper.width - (14 if len(text) >= LONG else 0.1 * paper.width))
            canvas.paragraph(text, words, round((34 if len(text) < 40 else 25) * zoom), theme.PANEL, len(text) < LONG)
        return head.at_most(head.width - 16 * zoom)

    def button(self, box: Box, choice: Choice, words: Box | None = None) -> None:
        label, does, key, primary, colour, on = choice
        press, enabled = (does, True) if callable(does) else (partial(self.do, does), self.game.allows(does))
        size = (24 if len(label) == 1 else 18) * self.layout.zoom
        self.app.button(
            box,
            label,
            self.guarded(press),
            key,
            primary=primary,
            on=on,
            enabled=enabled,
            size=size,
            words=words,
            colour=colour,
        )

    def choices(self, *groups: Sequence[Choice], box: Box | None = None) -> None:
        """Buttons under the board: a row for each group in portrait, and otherwise one row."""
        zoom, box = self.layout.zoom, box or self.layout.choices
        rows = [group for group in groups if group] if self.app.canvas.portrait else [list(chain(*groups))]
        for row, line in zip(rows, box.at_most(box.width, 64 * zoom * len(rows)).grid(1, len(rows), GAP), strict=True):
            shares = [1 if len(choice.label) == 1 else 4 if choice.primary else 3 for choice in row]
            unit = min((line.width - GAP * (len(row) - 1)) / sum(shares), 80 * zoom)
            line = line.at_most(unit * sum(shares) + GAP * (len(row) - 1))
            for choice, share in zip(row, shares, strict=True):
                cell, line = line.cut_left(unit * share, GAP)
                self.button(cell, choice)

    def choose_player(self, canvas: Canvas, box: Box, moves: dict[int, PartyMove]) -> None:
        """A tile for each of these seats, which makes its move."""
        for index, (seat, cell) in enumerate(zip(moves, tiles(box, len(moves)), strict=True)):
            colour, zoom = theme.seat_colour(seat), self.layout.zoom
            self.button(cell, Choice(self.names[seat], moves[seat], pygame.K_1 + index, colour=colour), NO_WORDS)
            name, window = cell._replace(height=cell.height - 6).grown(-5 * zoom).cut_bottom(0.22 * cell.height)
            canvas.panel(window, theme.PANEL, 15)
            self.face(canvas, seat, window.centre, 0.37 * min(window.width, window.height), "watch")
            size = max(min(0.56 * name.height, name.width / 7), 17.5)
            canvas.text(self.names[seat], name.centre + 2j, size, theme.DARK, True, width=name.width)

    def _draw_prompt(self, canvas: Canvas, line: str) -> None:
        box, zoom, seats = self.layout.prompt, self.layout.zoom, self.game.actors + self.game.winners
        canvas.card(box, theme.seat_colour(seats[0]) if len(seats) == 1 else theme.ACCENT, box.height / 2)
        canvas.paragraph(
            line, box.at_most(box.width - 28 * zoom, max(box.height - 8, 40)), round(21 * zoom), theme.DARK, True
        )

    def _draw_seat(self, canvas: Canvas, seat: int, box: Box) -> None:
        """The desk is lit and outlined if the game waits for this seat, or if it has won."""
        zoom, colour, lit_seats = self.layout.zoom, theme.seat_colour(seat), self.game.actors + self.game.winners
        lit, (desk, above) = seat in lit_seats, box.cut_bottom(0.5 * box.height + 8 * zoom)
        canvas.card(desk, colour if lit else theme.PANEL, 12 * zoom)
        if lit:
            canvas.panel(desk.grown(2), theme.WHITE, 12 * zoom + 2, 3 * zoom)
        else:
            canvas.panel(desk, colour, 12 * zoom, 1.5 * zoom)
        radius = min(0.52 * above.height, 0.22 * box.width + 2) * (1 if lit else 0.86)
        look = 0 if lit else self.layout.seats[lit_seats[0]].centre - box.centre
        self.face(canvas, seat, desk.at(0.5, 0) - 0.92j * radius, radius, look=look)
        name, front = desk.grown(-4 * zoom).cut_top(20 * zoom)
        ink = theme.DARK if lit else theme.INK
        canvas.text(self.game.players[seat], name.centre, 17.5 * zoom**0.5, ink, True, width=name.width - 4)
        side = min(above.height - 3, 0.26 * box.width)
        shelf = above.cut_bottom(side)[0].at_most(box.width - 4)
        self.draw_score(canvas, seat, Desk(front, shelf.cut_left(side)[0], shelf.cut_right(side)[0].moved(-3j)), ink)

    def _draw_winners(self, canvas: Canvas, box: Box) -> str:
        winners, zoom = self.game.winners, self.layout.zoom
        self.choices([Choice("Back to the menu", self._leave, primary=True)])
        canvas.card(box, LIMELIGHT, 22 * zoom)
        draw_rays(canvas, box.grown(-4 * zoom))
        canvas.panel(box, theme.ACCENT, 22 * zoom, 3 * zoom)
        stand, words = split(box.grown(-14 * zoom), 0.5)
        cup, *places = centred_row(stand, 2, stand.height) if len(winners) == 1 else tiles(stand, len(winners) + 1, 2)
        draw_trophy(canvas, cup.centre, 0.44 * min(cup.width, cup.height) * self.motion.pop("trophy", None))
        for seat, place in zip(winners, places, strict=True):
            self.face(canvas, seat, place.centre, 0.39 * min(place.width, place.height))
        names = " and ".join(self.names[seat] for seat in winners)
        title = f"{names} wins!" if len(winners) == 1 else f"{names} win!" if len(winners) == 2 else "A shared win!"
        canvas.paragraph(title, words, round((52 if len(title) < 20 else 36) * zoom), theme.ACCENT, True, outlined=True)
        return self.victory()
