"""What a person's clicks and keys mean, by what the rules ask of them and by which hand they use."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import pygame

from archsim.base.errors import IllegalAction
from archsim.game import hints
from archsim.game.danger import Outlook, foresee
from archsim.render.art.close_up import CloseUp
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.rules.actions import Action, Choose, Empty, Place
from archsim.screen.scenes.play import layout, words
from archsim.screen.scenes.play.real_hand import NOTCH_DEG, TURN_KEYS, RealHand
from archsim.screen.scenes.play.steady_hand import SteadyHand
from archsim.screen.ui.app import ARROWS, CONFIRM, App
from archsim.table.live_game import LiveGame, in_background

Say = Callable[[str, theme.Colour], None]


class Controls:
    """`piece` and `cursor` are the piece and the compartment that Enter would take."""

    def __init__(
        self, app: App, live: LiveGame, painter: Painter, close_up: CloseUp, steady_seats: set[int], say: Say
    ) -> None:
        self._app, self._live, self._game, self._say = app, live, live.game, say
        self._painter, self._close_up, self._steady_seats = painter, close_up, steady_seats
        self.real, self.steady = RealHand(app, live, close_up), SteadyHand(live)
        self.piece = 0
        self.cursor: int | None = None
        self.hovered: Action | None = None  # what the pointer is over, if that is another choice
        self.hinted = False  # a hint's placement is lined up, and the pointer leaves it so
        self._hint: tuple[int, Future[hints.Hint]] | None = None
        self._outlook: tuple[object, Outlook | None] = None, None
        self._prepared_for = -1

    @property
    def by_hand(self) -> bool:
        """Whether the person who must act has a real hand, and may use it now."""
        state = self._game.state
        return state.decider not in self._steady_seats and self._game.referee.may_hold(state)

    def switch_hand(self) -> None:
        self._steady_seats ^= {self._game.state.decider or 0}

    def update(self, seconds: float) -> None:
        if self._hint and self._hint[1].done():
            self._show_hint(*self._hint)
        if self._live.awaits_person and self._prepared_for != len(self._game.steps):
            self._prepare()
        steering = self._live.steering
        if steering or (self._live.awaits_person and self.by_hand):
            self.real.follow_keys(seconds)
        if steering and steering.caught:
            steering.caught = False
            self._say("The piece is caught. Work it free, or let it go.", theme.WARN)

    def attempt(self, action: Action, held_at: complex | None = None) -> None:
        self._trying(lambda: self._live.act(action, held_at=held_at))

    def pick(self, piece: int) -> None:
        self.piece, self.hinted = piece, False
        self.steady.pick(piece)

    def turn(self, notches: float) -> None:
        self.hinted = False
        if self.by_hand:
            self.real.turn(notches * NOTCH_DEG)
        else:
            self.steady.turn(notches)

    def take_or_let_go(self, by_pointer: bool = False) -> None:
        if steering := self._live.steering:
            steering.let_go()
        elif self.by_hand:
            self._trying(lambda: self.real.take(self.piece, by_pointer))
        else:
            self.attempt(self.steady.aim().place, self.steady.position)

    def choose(self, cup: int) -> None:
        self.attempt(Empty(cup) if self._game.state.removal else Choose(cup))

    def outlook(self) -> Outlook | None:
        """Of the move that the person seems to have in mind."""
        state, action = self._game.state, self.hovered
        if not self._live.awaits_person:
            return None
        if action is None and state.need == "place":
            action = self.real.waiting_place(self.piece) if self.by_hand else self.steady.aim().place
        elif action is None and self.cursor is not None:
            action = Empty(self.cursor) if state.removal else Choose(self.cursor)
        key = action, len(self._game.steps)
        if self._outlook[0] != key:
            self._outlook = key, None
            with suppress(IllegalAction):
                self._outlook = key, foresee(self._live.view(), action) if action else None
        return self._outlook[1]

    def ask_hint(self) -> None:
        view = self._live.view()
        self._hint = len(self._game.steps), in_background(lambda: hints.hint(view))

    def key(self, key: int) -> bool:
        """Say whether it was used."""
        state, steering = self._game.state, self._live.steering
        if steering and key == pygame.K_BACKSPACE:
            steering.withdraw()
            return True
        if not (steering or self._live.awaits_person) or not (key in ARROWS or key in CONFIRM or key in TURN_KEYS):
            return False
        self.hovered, self.hinted = None, False
        if steering or (state.need == "place" and self.by_hand):
            if key in CONFIRM or (key in ARROWS and not steering):
                self.take_or_let_go()
            if key not in CONFIRM:
                self.real.tap(key)
        elif state.need == "place":
            if key in CONFIRM:
                self.take_or_let_go()
            elif key in ARROWS:
                self.steady.nudge(complex(ARROWS[key]).conjugate())
            else:
                self.steady.turn(TURN_KEYS[key])
        elif self.cursor is not None and key not in TURN_KEYS:
            self._key_among_cups(key, self.cursor)
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        click = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        mouse, state = self._app.mouse, self._game.state
        if event.type == pygame.MOUSEWHEEL:
            self.turn(getattr(event, "precise_y", event.y))
        elif steering := self._live.steering:
            self.real.point(mouse)
            dragged = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self.real.dragged()
            clicked = click == pygame.BUTTON_LEFT and not (self.real.just_taken or layout.TOOLS.holds(mouse))
            if clicked or dragged:
                steering.let_go()
            elif click == pygame.BUTTON_RIGHT:
                steering.withdraw()
        elif state.need == "place":
            self._point_to_place(mouse, click)
        else:
            self._point_among_cups(mouse, click == pygame.BUTTON_LEFT)

    def _point_to_place(self, mouse: complex, click: int | None) -> None:
        up_close = layout.CLOSE_UP.holds(mouse)
        if not (up_close or layout.ARCH.holds(mouse)):
            return
        at = (self._close_up if up_close else self._painter).camera.in_world(mouse)
        if not (self.hinted or self.by_hand):
            self.steady.point(at)
        elif up_close and not self.hinted:
            self.real.line_up_with(at)
        if click == pygame.BUTTON_RIGHT:
            self.turn(-6 if self.by_hand else -3)
        elif click == pygame.BUTTON_LEFT and self.by_hand and not up_close:
            self._say("Take the piece in the close-up, on the right.", theme.WARN)
        elif click == pygame.BUTTON_LEFT:
            self.take_or_let_go(by_pointer=True)

    def _point_among_cups(self, mouse: complex, clicked: bool) -> None:
        state, cups = self._game.state, self._game.referee.compartments(self._game.state)
        cup = self._painter.cup_at(self._live.poses, mouse) if layout.ARCH.holds(mouse) else None
        self.hovered = None
        if cup is not None and not cups and clicked:
            self._say("Roll first." if state.need == "roll" else "Name a colour with the buttons below.", theme.WARN)
        elif cup in cups and self.by_hand and not clicked:
            self.hovered = Empty(cup)  # the close-up must stay put while the pointer travels to it
        elif cup in cups:
            self._put_cursor(cup)
            if clicked and not self.by_hand:
                self.choose(cup)
        elif cup is not None and clicked:
            self.choose(cup)  # to be refused with the reason
        elif layout.CLOSE_UP.holds(mouse) and self.cursor is not None and self.by_hand:
            at, poses = self._close_up.camera.in_world(mouse), self._live.poses
            self.piece = min(
                state.pieces_in(self.cursor), key=lambda piece: abs(complex(*poses.pieces[piece, :2]) - at)
            )
            if clicked:
                self.take_or_let_go(by_pointer=True)
        elif layout.CLOSE_UP.holds(mouse) and self.cursor is not None and clicked:
            self.choose(self.cursor)

    def _key_among_cups(self, key: int, cursor: int) -> None:
        cups = self._game.referee.compartments(self._game.state)
        if key in CONFIRM:
            self.take_or_let_go() if self.by_hand else self.choose(cursor)
        elif self.by_hand and key in (pygame.K_UP, pygame.K_DOWN):
            pile = self._from_the_top(cursor)
            self.piece = pile[(pile.index(self.piece) + (1 if key == pygame.K_DOWN else -1)) % len(pile)]
        else:
            self._put_cursor(cups[(cups.index(cursor) + (1 if ARROWS[key] in (1, 1j) else -1)) % len(cups)])

    def _put_cursor(self, cup: int | None) -> None:
        self.cursor = cup
        if cup is not None and self._game.state.removal:
            self.piece = self._from_the_top(cup)[0]

    def _from_the_top(self, cup: int) -> list[int]:
        spots = self._game.world.contents.spots[cup]
        return sorted(spots, key=lambda piece: -spots[piece].position.imag)

    def _prepare(self) -> None:
        """Offer a sensible first answer, so that Enter alone always plays."""
        state, kinds = self._game.state, self._game.toy.all_pieces
        self._prepared_for, self.hovered, self.hinted = len(self._game.steps), None, False
        cups = self._game.referee.compartments(state)
        last = next((step.state.compartment for step in self._game.steps[-2:-1]), None)  # at a takeover, the one missed
        self._put_cursor(last if state.misses and last in cups else next(iter(cups), None))
        if state.need == "place":
            self.pick(next((piece for piece in state.pool if kinds[piece] is kinds[self.piece]), state.pool[0]))
            self.real.line_up(Place(self.piece))
            self.steady.hover()

    def _show_hint(self, asked_at: int, thought: Future[hints.Hint]) -> None:
        self._hint = None
        if asked_at != len(self._game.steps) or self._live.busy:
            return
        hint, state = thought.result(), self._game.state
        if isinstance(hint.action, Place):
            self.pick(hint.action.piece)
            self.real.line_up(hint.action)
            self.steady.line_up(hint.action)
            self.hinted = True
        elif isinstance(hint.action, Choose | Empty):
            self._put_cursor(hint.action.compartment)
        self.hovered = None
        sound = not (hint.no_way_in or hint.falls or hint.outlook.warn)
        self._say(words.hint(self._game.toy, hint, state.decider == state.mover), theme.GOOD if sound else theme.WARN)

    def _trying(self, deed: Callable[[], None]) -> None:
        try:
            deed()
            self._say("", theme.INK)
        except IllegalAction as error:
            self._say(str(error), theme.BAD)
