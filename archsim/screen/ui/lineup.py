"""The form in which seats are named, and filled with people or bots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import count

import pygame

from archsim.base.errors import InputError, printable
from archsim.base.names import MAX_NAME, is_bot
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.guide import InstructionPage

LEFT, TOP, PITCH, GAP = 60, 210, 50, 8
ROW_WIDTH, KIND_WIDTH, STARTS_WIDTH, SWITCH_WIDTH, REMOVE_WIDTH = 600, 88, 80, 122, 42


@dataclass
class Seat:
    """A row of the form. It keeps the person's name while a bot sits there."""

    name: str
    bot: str | None = None
    switched: bool = False


@dataclass(frozen=True)
class Switch:
    """A choice that each person makes: its button's two labels, and a line that explains it."""

    off: str
    on: str
    note: str


def _beside(box: Box, width: float) -> Box:
    return box._replace(x=box.x + box.width + GAP, width=width)


class Lineup(Scene):
    """A menu that holds the form. `bots` gives the name to show for each bot that may take a seat."""

    def __init__(
        self,
        app: App,
        players: tuple[str, ...],
        first: int,
        counts: range,
        bots: Mapping[str, str],
        switch: Switch | None = None,
    ) -> None:
        super().__init__(app)
        self.seats = [Seat(f"Player {i + 1}", p) if p in bots else Seat(p) for i, p in enumerate(players)]
        self.first, self._counts, self._bots = first, counts, bots
        self._switch = switch
        self.message = ""
        self._editing: int | None = None
        self._fresh = False  # the next letter replaces the name, as if it were selected

    def players(self) -> tuple[str, ...]:
        names = tuple(seat.bot or seat.name.strip() or f"Player {i + 1}" for i, seat in enumerate(self.seats))
        if any(is_bot(seat.name.strip().lower()) and not seat.bot for seat in self.seats):
            raise InputError("A name cannot start with “bot:”.")
        return names

    def switched_seats(self) -> set[int]:
        return {index for index, seat in enumerate(self.seats) if seat.switched and not seat.bot}

    def guarded(self, action: Callable[[], None]) -> Callable[[], None]:
        """The action, with a refusal shown as the form's message."""

        def attempt() -> None:
            try:
                action()
            except InputError as error:
                self.message = str(error)

        return attempt

    def draw_form(self, canvas: Canvas, motto: str) -> None:
        canvas.text(motto, 62 + 126j, 21, theme.MUTED, align=0)
        hint = "One seat is practice, with undo." if len(self.seats) == 1 else "Click a name to change it."
        canvas.text(f"Who is playing?  {hint}", 62 + 186j, 17, theme.MUTED, align=0)
        canvas.paragraph(self.message, Box(60, 632, 1160, 52), 18, theme.WARN)
        for index in range(len(self.seats)):
            self._draw_seat(canvas, index)
        y = TOP + len(self.seats) * PITCH
        if len(self.seats) < self._counts[-1]:
            self.app.button(Box(LEFT, y, self._name_width(), 42), "Add a seat", self._add, pygame.K_a)
            y += PITCH
        if self._switch:
            canvas.text(self._switch.note, complex(LEFT + 2, y + 8), 16, theme.MUTED, align=0, width=600)

    def _name_width(self) -> float:
        """What the row's buttons leave."""
        others = [STARTS_WIDTH, REMOVE_WIDTH]
        if self._bots:
            others.append(KIND_WIDTH)
        if self._switch:
            others.append(SWITCH_WIDTH)
        return ROW_WIDTH - sum(width + GAP for width in others)

    def _draw_seat(self, canvas: Canvas, index: int) -> None:
        seat, button = self.seats[index], self.app.button
        box = Box(LEFT, TOP + index * PITCH, self._name_width(), 42)
        self._draw_name(canvas, index, box)
        if self._bots:
            box = _beside(box, KIND_WIDTH)
            button(box, "Bot" if seat.bot else "Person", partial(self._next_kind, seat), size=16)
        box, starts = _beside(box, STARTS_WIDTH), index == self.first
        button(box, "Starts" if starts else "Start?", partial(setattr, self, "first", index), on=starts, size=16)
        if self._switch:
            box = _beside(box, SWITCH_WIDTH)
            if not seat.bot:
                label = self._switch.on if seat.switched else self._switch.off
                button(box, label, partial(setattr, seat, "switched", not seat.switched), on=seat.switched, size=16)
        spare = len(self.seats) > self._counts[0]
        button(_beside(box, REMOVE_WIDTH), "×", partial(self._remove, index), enabled=spare, size=22)

    def _draw_name(self, canvas: Canvas, index: int, box: Box) -> None:
        seat, editing = self.seats[index], index == self._editing
        self.app.button(box, "", partial(self._edit, index), on=editing, enabled=not seat.bot)
        name = self._bots[seat.bot] if seat.bot else seat.name
        ink = theme.MUTED if seat.bot else theme.ACCENT if editing and self._fresh else theme.INK
        at = complex(box.x + 14, box.centre.imag)
        drawn = canvas.text(name[-18:] if editing else name, at, 19, ink, align=0, width=box.width - 28)
        if editing:
            self.app.text_field(box)
        if editing and self.app.clock_s % 1 < 0.6:
            canvas.panel(Box(box.x + 15 + drawn, box.y + 10, 2, 22), theme.INK, 1)

    def draw_common_buttons(self, guide: Mapping[str, str]) -> None:
        """The row at the foot of every game's menu."""
        app = self.app
        app.button(
            Box(690, 558, 146, 46), "How to play", lambda: app.show(InstructionPage(app, guide)), pygame.K_h, size=16
        )
        app.sound_button(Box(844, 558, 130, 46))
        app.button(Box(982, 558, 146, 46), "Full screen", app.toggle_full_screen, pygame.K_F11, size=16)
        app.button(Box(1136, 558, 74, 46), "Quit", app.quit, size=16)

    def key(self, key: int) -> bool:
        if self._editing is None:
            return False
        seat = self.seats[self._editing]
        if key == pygame.K_BACKSPACE:
            seat.name, self._fresh = "" if self._fresh else seat.name[:-1], False
        elif key in (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN):
            self.stop_typing()
        return True

    def typed(self, text: str) -> None:
        if self._editing is not None and text == printable(text) and not (self._fresh and text.isspace()):
            seat = self.seats[self._editing]
            seat.name, self._fresh = (("" if self._fresh else seat.name) + text.replace("\n", " "))[:MAX_NAME], False

    def stop_typing(self) -> None:
        self._editing, self.typing = None, False

    def _edit(self, index: int) -> None:
        self._editing, self.typing, self._fresh = index, True, True

    def _next_kind(self, seat: Seat) -> None:
        kinds = [None, *self._bots]
        seat.bot = kinds[(kinds.index(seat.bot) + 1) % len(kinds)]

    def _add(self) -> None:
        taken = {seat.name for seat in self.seats}
        names = (f"Player {number}" for number in count(len(self.seats) + 1))
        self.seats.append(Seat(next(name for name in names if name not in taken)))

    def _remove(self, index: int) -> None:
        del self.seats[index]
        self.first = max(self.first - 1, 0) if index <= self.first else self.first
