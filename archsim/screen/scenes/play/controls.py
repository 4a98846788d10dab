"""Clicks and keys as intents, by what the rules ask of a person and by which hand they use."""

from collections.abc import Sequence
from typing import TypeVar

import pygame

from archsim.render.art.painter import Painter
from archsim.rules.actions import NameColour, Roll
from archsim.screen.scenes.play.camera_rig import CameraRig
from archsim.screen.scenes.play.hand_input import NOTCH_DEG, TURN_KEYS, HandInput
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.ui.app import CONFIRM, App
from archsim.screen.ui.keyboard import ARROWS
from archsim.table.intents import AimAt, Consider, LetGo, Mark, MoveHand, Pick, PutBack, TurnPiece
from archsim.table.tasks import Task, choosing, task_of

T = TypeVar("T")
STEP_DEG, STEADY_NUDGE_CM = 15, 0.1
PICK_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}
EDGE = 16  # stage units: a held piece's middle stays this far inside the stage


class Controls:
    """The arrows choose, Enter goes on and Esc goes back, so that those keys are enough to play."""

    def __init__(self, app: App, seat: SharedSeat, painter: Painter, rig: CameraRig) -> None:
        self._app, self._seat, self._painter, self._rig = app, seat, painter, rig
        self.hand = HandInput(app, seat, painter.geometry)
        self.kinds = painter.toy.kind_numbers
        self._entered: object = None  # the state in which a cup was looked into, or the keys began to aim
        self._colour = ""

    @property
    def entered(self) -> bool:
        return self._entered is self._seat.moment.state

    @property
    def task(self) -> Task:
        return task_of(self._seat.moment, self.entered)

    @property
    def colour(self) -> str:
        """The one that Enter would name."""
        colours = self._seat.moment.colours
        return self._colour if self._colour in colours else colours[0]

    @property
    def steering(self) -> bool:
        return self.task == "hold" or (self.task == "aim" and self.entered)

    def follow(self, seconds: float) -> None:
        """Obey the keys that are held, and the gamepad's sticks."""
        task, hand = self.task, self.hand
        if task in ("take", "hold"):
            hand.follow_keys(seconds)
        if task in ("take", "hold", "aim"):
            hand.follow_twist(seconds)
        if self.steering and (way := hand.stick_way(seconds)):
            hand.move(way) if task == "hold" else self._seat.stream(MoveHand(way.real, way.imag))

    def worded(self, advice: str) -> str:
        """With a gamepad, the steady hand's first press only starts to aim."""
        return self._app.worded(advice.replace("to place it", "to aim it") if self._app.pad.in_use else advice)

    def mark_colour(self, colour: str) -> None:
        self._colour = colour
        self._seat.stream(Consider(NameColour(colour)))

    def turn(self, steps: float) -> None:
        self._seat.stream(TurnPiece(steps * STEP_DEG))

    def go_on(self, by_pointer: bool = False) -> None:
        """Make the move that is ready."""
        seat, ready = self._seat, self._seat.moment.ready
        match self.task:
            case "roll":
                seat.send(Roll())
            case "colour":
                seat.send(NameColour(self.colour))
            case "cup" if ready and ready.cursor is not None:
                self._choose(ready.cursor)
            case "take" | "lift":
                self._take(by_pointer)
            case "aim" | "hold":
                seat.send(LetGo())
            case _:
                seat.say_wait()

    def go_back(self) -> bool:
        """Say whether there was anything to go back from."""
        if self.hand.has_pointer or (self.task == "hold" and self._app.pad.in_use):
            self.hand.free_pointer()
            if not self._seat.moment.state.removal:  # in removal, that would be a move
                self._seat.send(PutBack())
            return True
        was_entered, self._entered = self.entered and self.task in ("lift", "aim"), None
        return was_entered

    def key(self, key: int) -> bool:
        """Say whether it was used."""
        task, ready = self.task, self._seat.moment.ready
        if key == pygame.K_ESCAPE:
            return self.go_back()
        if key in CONFIRM and task == "aim" and not (self.entered or (ready and ready.hinted)):
            self._entered = self._seat.moment.state
            self._settle_camera()
        elif key in CONFIRM:
            self.go_on()
        elif task == "hold" and key == pygame.K_BACKSPACE:
            self._seat.send(PutBack())
        elif (task == "hold" and key in ARROWS) or (task in ("hold", "take") and key in TURN_KEYS):
            self.hand.tap(key)
        elif task == "aim" and key in TURN_KEYS:
            self.turn(TURN_KEYS[key])
        elif key in PICK_KEYS and task in ("take", "aim"):
            self._pick_kind(PICK_KEYS[key])
        elif key in PICK_KEYS and task in ("cup", "colour", "lift"):
            self._arrow(task, PICK_KEYS[key])
        elif key in ARROWS and task != "roll":
            self._arrow(task, complex(ARROWS[key]))
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        task, click = self.task, event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        if event.type == pygame.MOUSEWHEEL:
            notches = getattr(event, "precise_y", event.y)
            self.turn(notches) if task == "aim" else self.hand.turn(notches * NOTCH_DEG)
        elif task == "hold":
            self._point_holding(event, click)
        elif task in ("take", "aim"):
            self._point_to_place(task, click)
        elif task == "lift":
            self._point_in_pile(click)
        elif task == "wait" and click == pygame.BUTTON_LEFT:
            self._seat.say_wait()
        elif task != "wait":
            self._point_among_cups(task, click == pygame.BUTTON_LEFT)

    def _settle_camera(self) -> None:
        self._rig.follow(self._seat.moment, self.entered, 0)
        self._rig.settle()

    def _take(self, by_pointer: bool) -> None:
        self._settle_camera()
        camera, toy = self._rig.camera, self._painter.toy
        # A piece that is lifted must be carried beyond its cup's reach, wherever that is.
        beyond = 2 * toy.play.reach_cm * camera.zoom if self._seat.moment.state.removal else -EDGE
        self.hand.take(camera, self._app.canvas.box.grown(beyond), by_pointer)

    def _choose(self, cup: int) -> None:
        """One that may not be chosen is refused, with the reason."""
        state, intent = self._seat.moment.state, choosing(self._seat.moment, cup)
        self._seat.send(intent)
        if isinstance(intent, Mark):
            self._entered = state

    def _arrow(self, task: Task, way: complex) -> None:
        seat, moment, step = self._seat, self._seat.moment, int(way.real + way.imag)
        if not moment.ready or task == "wait":
            return
        if task == "colour":
            self.mark_colour(_next(moment.colours, self.colour, step))
        elif task == "cup" and moment.ready.cursor is not None:
            seat.send(Mark(_next(moment.cups, moment.ready.cursor, step)))
        elif task == "lift":
            seat.send(Pick(_next(moment.ready.pile, moment.picked, step)))
        elif task == "aim" and self.entered:
            seat.stream(MoveHand(way.real * STEADY_NUDGE_CM, -way.imag * STEADY_NUDGE_CM))
        elif way.imag:
            self.turn(-way.imag)
        else:
            self._pick_kind(step)

    def _pick_kind(self, step: int) -> None:
        moment = self._seat.moment
        kind = _next(sorted({self.kinds[piece] for piece in moment.pool}), self.kinds[moment.picked], step)
        self._seat.send(Pick(next(piece for piece in moment.pool if self.kinds[piece] == kind)))

    def _point_holding(self, event: pygame.event.Event, click: int | None) -> None:
        hand = self.hand
        if not hand.has_pointer:
            if click == pygame.BUTTON_LEFT:  # a click that brings the window back must not drop the piece
                hand.grasp_pointer()
        elif event.type == pygame.MOUSEMOTION:
            hand.point(self._app.canvas.stage_point(getattr(event, "rel", (0, 0))))
        elif click == pygame.BUTTON_RIGHT:
            self._seat.send(PutBack())
        elif event.button == pygame.BUTTON_LEFT and (not hand.just_taken if click else hand.dragged()):
            self._seat.send(LetGo())

    def _point_to_place(self, task: Task, click: int | None) -> None:
        if task == "aim":
            self._entered = None  # the pointer takes over from the keys
        if not self._rig.moving:
            at = self._rig.camera.in_world(self._app.mouse)
            self._seat.stream(AimAt(at.real, at.imag))
        if click == pygame.BUTTON_RIGHT:
            self.turn(-3)
        elif click == pygame.BUTTON_LEFT and not (task == "aim" and self._rig.moving):
            self.go_on(by_pointer=True)

    def _point_in_pile(self, click: int | None) -> None:
        moment = self._seat.moment
        if click == pygame.BUTTON_RIGHT:
            self.go_back()
        elif moment.ready and not self._rig.moving:
            at, poses = self._rig.camera.in_world(self._app.mouse), moment.poses
            nearest = min(moment.ready.pile, key=lambda piece: abs(complex(*poses.pieces[piece, :2]) - at))
            self._seat.stream(Pick(nearest))
            if click == pygame.BUTTON_LEFT:
                self._take(by_pointer=True)

    def _point_among_cups(self, task: Task, clicked: bool) -> None:
        seat, moment = self._seat, self._seat.moment
        cup = self._painter.cup_at(moment.poses, self._app.mouse)
        if cup is None:
            return
        colour = self._painter.toy.arch.compartment_colours[cup]
        if task == "colour" and clicked:
            seat.send(NameColour(colour))
        elif task == "colour" and colour in moment.colours:
            self.mark_colour(colour)
        elif clicked:
            self._choose(cup) if task == "cup" else seat.say("Roll first.")
        elif cup in moment.cups:
            seat.stream(Mark(cup))


def _next(choices: Sequence[T], now: T, step: int) -> T:
    return choices[(choices.index(now) + step) % len(choices)]
