"""The form in which seats are named, and filled with people or bots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import pygame

from archsim.base.errors import InputError, printable
from archsim.base.names import MAX_NAME, is_bot
from archsim.render.art.faces import draw_face
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.buttons import NO_WORDS, ink_of
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.letter_board import LetterBoard
from archsim.screen.ui.page import GAP, cells_of, icon_button

CARD_WIDTH, CARD_HEIGHT = 148, 172  # With less room for each seat than this, the seats are rows.
NAME_FIELD = theme.mix(theme.PANEL, theme.DARK, 0.5)


class SeatKind(NamedTuple):
    """Who can sit in a seat. `player` is its name in a list of players, and empty for a person."""

    player: str
    title: str
    blurb: str


PERSON = SeatKind("", "Person", "Someone at this screen.")
GUEST = SeatKind("", "Guest", "A friend who joins from a phone, or any browser.")


def draw_guest_face(canvas: Canvas, centre: complex, radius: float, seat: int) -> None:
    """A phone that smiles, for a seat that waits for a guest."""
    body = Box.around(centre, 1.4 * radius, 2.2 * radius)
    canvas.card(body, theme.INK, 0.3 * radius)
    canvas.card(body.grown(-0.11 * radius), theme.seat_colour(seat), 0.2 * radius)
    canvas.panel(Box.around(centre - 0.84j * radius, 0.4 * radius, 0.1 * radius), theme.DARK, 0.05 * radius)
    for side in (-1, 1):
        canvas.disc(eye := centre + radius * complex(0.26 * side, -0.16), 0.21 * radius, theme.WHITE)
        canvas.disc(eye, 0.12 * radius, theme.DARK)
    draw_icon(canvas, "smile", centre + 0.36j * radius, 0.34 * radius, theme.DARK)


@dataclass
class Seat:
    """It keeps the person's name and hand while another kind sits there."""

    name: str
    kind: SeatKind = PERSON
    steady: bool = False

    @property
    def player(self) -> str:
        return self.kind.player or self.name.strip()


class Lineup(Scene):
    """A scene that holds the form. `others` may take a seat in place of a person, and with `hands` people choose one.

    A subclass calls `draw_seats`, and `draw_picker` last of all if there are others.
    """

    def __init__(
        self,
        app: App,
        players: tuple[str, ...],
        first: int,
        counts: range,
        others: Sequence[SeatKind] = (),
        hands: bool = False,
    ) -> None:
        super().__init__(app)
        kinds = {kind.player: kind for kind in others}
        self.seats = [Seat(f"Player {i + 1}", kinds[p]) if p in kinds else Seat(p) for i, p in enumerate(players)]
        self.first, self._counts, self._others, self._hands = first, counts, others, hands
        self.message = ""
        self._picking: int | None = None  # the seat whose kind is being chosen
        self._focus_before: complex | None = None
        self._editing: int | None = None
        self._fresh = False  # the next letter replaces the name, as if it were selected

    def players(self) -> tuple[str, ...]:
        if any(is_bot(seat.player.lower()) and not seat.kind.player for seat in self.seats):
            raise InputError("A name cannot start with “bot:”.")
        return tuple(seat.player or f"Player {i + 1}" for i, seat in enumerate(self.seats))

    def steady_seats(self) -> set[int]:
        return {index for index, seat in enumerate(self.seats) if seat.steady and seat.kind == PERSON}

    def guest_seats(self) -> set[int]:
        """In `players`, each has the name of the person who would otherwise sit there."""
        return {index for index, seat in enumerate(self.seats) if seat.kind == GUEST}

    def guarded(self, action: Callable[[], None]) -> Callable[[], None]:
        """The action, with a refusal shown as the form's message."""

        def attempt() -> None:
            try:
                action()
            except InputError as error:
                self.message = str(error)

        return attempt

    def draw_seats(self, canvas: Canvas, box: Box) -> None:
        """Eight seats need 400 by 330 units."""
        wanted = min(len(self.seats) + 1, self._counts[-1])
        cells = cells_of(box, CARD_WIDTH, CARD_HEIGHT, wanted)
        as_cards = len(cells) >= wanted
        if not as_cards:
            cells = box._replace(height=min(box.height, 68 * wanted)).grid(1, wanted, 4)
        for index, cell in enumerate(cells[: len(self.seats)]):
            canvas.card(cell, theme.PANEL, min(cell.height / 3, 18))
            canvas.panel(cell, theme.seat_colour(index), min(cell.height / 3, 18), 3 if as_cards else 1.5)
            (self._draw_card if as_cards else self._draw_row)(canvas, index, cell)
        if len(self.seats) < wanted:
            self._draw_spare(canvas, cells[wanted - 1], as_cards)

    def draw_picker(self, canvas: Canvas) -> None:
        if self._picking is None:
            return
        index, kinds = self._picking, (PERSON, *self._others)
        box = canvas.box.grown(-GAP).at_most(760, 660 if canvas.portrait else 460)
        self.app.dialogue(box)
        head, rest = box.grown(-16).cut_top(44, GAP)
        canvas.text("Who sits here?", head.at(0.01, 0.5), 26, bold=True, align=0)
        columns = 1 if canvas.portrait else 2
        for kind, cell in zip(kinds, rest.grid(columns, -(-len(kinds) // columns), 8), strict=False):
            on = kind == self.seats[index].kind
            self.app.button(cell, kind.title, partial(self._pick, index, kind), on=on, words=NO_WORDS)
            face, words = cell.grown(-6).cut_left(min(cell.height - 12, 84), 8)
            self._draw_likeness(canvas, face.centre, 0.38 * face.width, index, kind)
            title, blurb = words.at_most(words.width, 70).cut_top(min(0.4 * words.height, 26))
            canvas.text(kind.title, title.at(0, 0.5), 20, ink_of(bright=on), True, 0, title.width)
            canvas.paragraph(kind.blurb, blurb, 15, ink_of(bright=on), align=0)
        keep = partial(self._pick, index, self.seats[index].kind)
        icon_button(self.app, head.cut_right(44)[0], "close", "Close", keep, pygame.K_ESCAPE)

    def _draw_spare(self, canvas: Canvas, box: Box, as_card: bool) -> None:
        canvas.panel(box, theme.PANEL, min(box.height / 3, 18), opacity=0.55)
        seat = box.at_most(136, 46)
        if GUEST in self._others:
            seat, phone = (
                box.grown(-4).at_most(164, 100).grid(1, 2, 8) if as_card else box.at_most(330, 46).grid(2, 1, 8)
            )
            icon_button(self.app, phone, "phone", "Add a phone", partial(self._add, GUEST), pygame.K_p, size=16)
        icon_button(self.app, seat, "plus", "Add a seat", self._add, pygame.K_a, size=16)

    def _draw_likeness(self, canvas: Canvas, centre: complex, radius: float, index: int, kind: SeatKind) -> None:
        if kind == GUEST:
            draw_guest_face(canvas, centre, radius, index)
        else:
            clock_s = 0 if self.app.memory.now.reduced_motion else self.app.clock_s
            draw_face(
                canvas, centre, radius, kind.player or self.seats[index].name.strip() or "?", index, clock_s=clock_s
            )

    def _draw_card(self, canvas: Canvas, index: int, box: Box) -> None:
        inside, height = box.grown(-8), min(box.height / 5, 44)
        name, top = inside.cut_bottom(height)
        hand = None
        if self._hands:
            hand, (name, top) = name, top._replace(height=top.height - 6).cut_bottom(height)
        corners = top.cut_top(min(height, 36))[0]
        side, under = min(top.width - 2 * corners.height - 8, top.height - 6), top.cut_top(corners.height, 6)[1]
        roomier_under = under.height - 6 > side  # than between the corners' buttons
        self._draw_face(canvas, index, under.cut_bottom(6)[1] if roomier_under else top.at_most(side, side))
        self._draw_controls(
            index, name, hand, corners.cut_left(corners.height)[0], corners.cut_right(corners.height)[0]
        )

    def _draw_row(self, canvas: Canvas, index: int, box: Box) -> None:
        face, rest = box.cut_left(box.height, 4)
        rest = rest.grown(-3).at_most(rest.width, 44)
        remove, rest = rest.cut_right(38, 5)
        starts, rest = rest.cut_right(38, 5)
        hand, name = rest.cut_right(122, 5) if self._hands else (None, rest)
        self._draw_face(canvas, index, face)
        self._draw_controls(index, name, hand, starts, remove)

    def _draw_face(self, canvas: Canvas, index: int, box: Box) -> None:
        seat, radius = self.seats[index], 0.42 * min(box.width, box.height)
        if self._others:
            self.app.button(box, "Who sits here?", partial(self._open_picker, index), words=NO_WORDS)
            radius *= 0.86
        self._draw_likeness(canvas, box.centre, radius, index, seat.kind)
        if self._others:
            badge = min(max(0.11 * box.height, 8), 16)
            canvas.disc(at := box.at(0, 1) + (1.5 * badge - 5) * (1 - 1.15j), badge, theme.INK)
            draw_icon(canvas, "swap", at, 0.62 * badge, theme.DARK)

    def _draw_controls(self, index: int, name: Box, hand: Box | None, starts: Box, remove: Box) -> None:
        app, seat = self.app, self.seats[index]
        if seat.kind == PERSON:
            self._draw_name(index, name)
        else:
            app.canvas.text(seat.kind.title, name.centre, 19, bold=True, width=name.width)
        if hand and seat.kind == PERSON:
            label, switch = (
                "Steady hand" if seat.steady else "Real hand",
                partial(setattr, seat, "steady", not seat.steady),
            )
            app.button(hand, label, switch, on=seat.steady, size=16)
        elif hand and hand.width > 200:
            app.canvas.paragraph(seat.kind.blurb, hand.moved(-6j), 15, theme.MUTED)
        icon_button(app, starts, "flag", "Starts", partial(setattr, self, "first", index), on=index == self.first)
        if len(self.seats) > self._counts[0]:
            icon_button(app, remove, "close", "Remove", partial(self._remove, index))

    def _draw_name(self, index: int, box: Box) -> None:
        canvas, name, editing = self.app.canvas, self.seats[index].name, index == self._editing
        self.app.button(box, "Name", partial(self._edit, index), words=NO_WORDS, colour=NAME_FIELD)
        ink = theme.ACCENT if editing and self._fresh else theme.INK
        shown = name[-int(box.width / 11) :] if editing else name
        drawn = canvas.text(shown, box.centre - 1j, 19, ink, True, width=box.width - 16)
        if editing:
            self.app.text_field(box)
            canvas.panel(box, theme.ACCENT, box.height / 3, 2)
        if editing and self.app.clock_s % 1 < 0.6:
            canvas.panel(Box.around(box.centre + drawn / 2 + 2, 2, 20), theme.INK, 1)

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
        if self.app.pad.in_use:
            seat = self.seats[index]
            self.app.show(LetterBoard(self.app, seat.name, partial(setattr, seat, "name")))
        else:
            self._editing, self.typing, self._fresh = index, True, True

    def _open_picker(self, index: int) -> None:
        self._picking, self._focus_before, self.app.focus = index, self.app.focus, None

    def _pick(self, index: int, kind: SeatKind) -> None:
        self.seats[index].kind, self._picking, self.app.focus = kind, None, self._focus_before

    def _add(self, kind: SeatKind = PERSON) -> None:
        taken = {seat.name for seat in self.seats}
        names = (f"Player {number}" for number in count(len(self.seats) + 1))
        name = next(name for name in names if name not in taken)
        self.seats.append(Seat(name, kind, steady=self._hands and self.app.memory.now.steady_hand))

    def _remove(self, index: int) -> None:
        del self.seats[index]
        self.first = max(self.first - 1, 0) if index <= self.first else self.first
