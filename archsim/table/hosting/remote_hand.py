"""A guest's real hand. While it holds a piece, the game's time is the guest's own.

Each movement comes with the time that it took, and is played back over exactly that much of the game's time. When none
has arrived, time stands still. So a network can make the picture late or uneven, but never the hand.
"""

from collections import deque
from typing import NamedTuple

from archsim.table.events import TableEvent
from archsim.table.intents import LetGo, MoveHand, PutBack, TurnPiece
from archsim.table.table import Table

# After a gap this long the guest has been steering blind, so whatever is still on its way is thrown away.
LONGEST_GAP_S = 0.35
LONGEST_BACKLOG_S = 1.0
MOST_QUEUED = 250  # movements, however short
# A backlog beyond this is worked off by playing faster: so much faster for each second of it, up to a limit.
EASY_BACKLOG_S, HURRY_A_SECOND, MOST_HURRY = 0.03, 1.5, 0.5


class Movement(NamedTuple):
    """Of the hand, made evenly over its `seconds`."""

    seconds: float
    right_cm: float
    up_cm: float
    turn_deg: float

    def part(self, share: float) -> "Movement":
        return Movement(*(share * value for value in self))


Gesture = Movement | LetGo | PutBack


class RemoteHand:
    """Gestures count only if they carry the present `grip`, which changes whenever a hold ends or is interrupted."""

    def __init__(self) -> None:
        self.grip = 0
        self.grasped = False  # if not, time stands still until the guest takes hold again
        self._queue: deque[Gesture] = deque()
        self._gap_s = 0.0

    def grasp(self) -> None:
        self.grasped, self._gap_s = True, 0.0

    def release(self) -> None:
        if self.grasped:
            self.grip, self.grasped = self.grip + 1, False
            self._queue.clear()

    def add(self, grip: int, gesture: Gesture) -> None:
        if self.grasped and grip == self.grip:
            self._queue.append(gesture)
            if len(self._queue) > MOST_QUEUED or self._backlog_s > LONGEST_BACKLOG_S:
                self.release()

    def play(self, table: Table, seconds: float) -> list[TableEvent]:
        """Let about this much time pass at a table where the guest holds a piece, or as much of it as has arrived.

        The move's clock counts real time, or a guest could slow it by sending short movements.
        """
        seat, events = table.game.state.deciding_seat, table.advance(0, clock_s=seconds if self.grasped else 0)
        self._gap_s = 0.0 if self._queue else self._gap_s + seconds
        if self._gap_s > LONGEST_GAP_S:
            self.release()
        left_s = seconds * (1 + min(max(self._backlog_s - EASY_BACKLOG_S, 0) * HURRY_A_SECOND, MOST_HURRY))
        while self._queue and table.live.steering and left_s > 1e-6:
            gesture = self._queue.popleft()
            if not isinstance(gesture, Movement):
                table.send(seat, gesture)
                continue
            if gesture.seconds > left_s + 1e-6:
                self._queue.appendleft(gesture.part(1 - left_s / gesture.seconds))
                gesture = gesture.part(left_s / gesture.seconds)
            table.send(seat, MoveHand(gesture.right_cm, gesture.up_cm))
            table.send(seat, TurnPiece(gesture.turn_deg))
            events += table.advance(gesture.seconds, clock_s=0)
            left_s -= gesture.seconds
        return events

    @property
    def _backlog_s(self) -> float:
        return sum(gesture.seconds for gesture in self._queue if isinstance(gesture, Movement))
