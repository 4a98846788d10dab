"""Clicks and keys as intents, by what the rules ask of a person and by which hand they use."""

import pygame

from archsim.render.art.close_up import CloseUp
from archsim.render.art.painter import Painter
from archsim.rules.actions import Choose, Empty
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.hand_input import NOTCH_DEG, TURN_KEYS, HandInput
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import ARROWS, CONFIRM, App
from archsim.table.intents import AimAt, Consider, LetGo, Mark, MoveHand, Pick, PutBack, TurnPiece
from archsim.table.moment import ReadyMove

STEADY_NOTCH_DEG, STEADY_NUDGE_CM = 15, 0.1


class Controls:
    """Enter always takes the piece or the compartment that is ready."""

    def __init__(self, app: App, seat: SharedSeat, painter: Painter, close_up: CloseUp) -> None:
        self._app, self._seat, self._painter, self._close_up = app, seat, painter, close_up
        self.hand = HandInput(app, seat, close_up)

    @property
    def by_hand(self) -> bool:
        moment = self._seat.moment
        return moment.holding or bool(moment.ready and moment.ready.by_hand)

    def turn(self, notches: float) -> None:
        if self.by_hand:
            self.hand.turn(notches * NOTCH_DEG)
        else:
            self._seat.stream(TurnPiece(notches * STEADY_NOTCH_DEG))

    def take_or_let_go(self, by_pointer: bool = False) -> None:
        if self.by_hand and not self._seat.moment.holding:
            self.hand.take(by_pointer)
        else:
            self._seat.send(LetGo())

    def choose(self, cup: int) -> None:
        self._seat.send(Empty(cup) if self._seat.moment.state.removal else Choose(cup))

    def key(self, key: int) -> bool:
        """Say whether it was used."""
        moment = self._seat.moment
        placing, ready = moment.state.need == "place", moment.ready
        if moment.holding and key == pygame.K_BACKSPACE:
            self._seat.send(PutBack())
            return True
        if not (moment.holding or ready) or not (key in ARROWS or key in CONFIRM or key in TURN_KEYS):
            return False
        if moment.holding or (placing and self.by_hand):
            if key in CONFIRM or (key in ARROWS and not moment.holding):
                self.take_or_let_go()
            if key not in CONFIRM:
                self.hand.tap(key)
        elif placing and key in CONFIRM:
            self.take_or_let_go()
        elif placing and key in ARROWS:
            way = complex(ARROWS[key]) * STEADY_NUDGE_CM
            self._seat.stream(MoveHand(way.real, -way.imag))
        elif placing:
            self.turn(TURN_KEYS[key])
        elif ready and ready.cursor is not None and key not in TURN_KEYS:
            self._key_among_cups(key, ready.cursor, ready.pile)
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        click = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        mouse, moment, hand = self._app.mouse, self._seat.moment, self.hand
        if event.type == pygame.MOUSEWHEEL:
            self.turn(getattr(event, "precise_y", event.y))
        elif moment.holding:
            hand.point(mouse)
            dragged = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and hand.dragged()
            clicked = click == pygame.BUTTON_LEFT and not (hand.just_taken or layout.TOOLS.holds(mouse))
            if clicked or dragged:
                self._seat.send(LetGo())
            elif click == pygame.BUTTON_RIGHT:
                self._seat.send(PutBack())
        elif moment.state.need == "place":
            self._point_to_place(mouse, click)
        elif moment.ready:
            self._point_among_cups(moment.ready, mouse, click == pygame.BUTTON_LEFT)

    def _point_to_place(self, mouse: complex, click: int | None) -> None:
        up_close = layout.CLOSE_UP.holds(mouse)
        if not (up_close or layout.ARCH.holds(mouse)):
            return
        if up_close or not self.by_hand:
            at = (self._close_up if up_close else self._painter).camera.in_world(mouse)
            self._seat.stream(AimAt(at.real, at.imag))
        if click == pygame.BUTTON_RIGHT:
            self.turn(-6 if self.by_hand else -3)
        elif click == pygame.BUTTON_LEFT and self.by_hand and not up_close:
            self._seat.say("Take the piece in the close-up, on the right.")
        elif click == pygame.BUTTON_LEFT:
            self.take_or_let_go(by_pointer=True)

    def _point_among_cups(self, ready: ReadyMove, mouse: complex, clicked: bool) -> None:
        seat, moment = self._seat, self._seat.moment
        cup = self._painter.cup_at(moment.poses, mouse) if layout.ARCH.holds(mouse) else None
        seat.stream(Consider(None))
        if cup is not None and not moment.cups and clicked:
            seat.say("Roll first." if moment.state.need == "roll" else "Name a colour with the buttons below.")
        elif cup in moment.cups and ready.by_hand and not clicked:
            seat.stream(Consider(Empty(cup)))  # the close-up must stay put while the pointer travels to it
        elif cup in moment.cups and not clicked:
            seat.stream(Mark(cup))
        elif cup in moment.cups and ready.by_hand:
            seat.send(Mark(cup))
        elif cup is not None and clicked:
            self.choose(cup)  # which is refused, with the reason, if it does not glow
        elif layout.CLOSE_UP.holds(mouse) and ready.pile and ready.by_hand:
            at = self._close_up.camera.in_world(mouse)
            seat.stream(Pick(min(ready.pile, key=lambda piece: abs(complex(*moment.poses.pieces[piece, :2]) - at))))
            if clicked:
                self.take_or_let_go(by_pointer=True)
        elif layout.CLOSE_UP.holds(mouse) and ready.cursor is not None and clicked:
            self.choose(ready.cursor)

    def _key_among_cups(self, key: int, cursor: int, pile: tuple[int, ...]) -> None:
        seat, cups = self._seat, self._seat.moment.cups
        if key in CONFIRM:
            self.take_or_let_go() if self.by_hand else self.choose(cursor)
        elif self.by_hand and key in (pygame.K_UP, pygame.K_DOWN):
            seat.send(Pick(pile[(pile.index(seat.moment.picked) + (1 if key == pygame.K_DOWN else -1)) % len(pile)]))
        else:
            seat.send(Mark(cups[(cups.index(cursor) + (1 if ARROWS[key] in (1, 1j) else -1)) % len(cups)]))
