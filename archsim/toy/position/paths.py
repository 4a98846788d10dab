"""The way that a hand moves: poses in the table's frame at rising times, joined by straight lines."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any, overload

from archsim.base import arguments
from archsim.base.errors import IllegalAction, InputError, brief

Waypoint = tuple[float, float, float, float]  # t_s, x_cm, y_cm, angle_deg
MOST_WAYPOINTS = 20_000  # a minute and a half at over 200 a second
FURTHEST = 1e6


class HandPath(Sequence[Waypoint]):
    """A path that may still grow, for a hand that is steered as it goes. The hand opens at the end of a closed one."""

    def __init__(self, start: Any) -> None:
        self._points = [_checked(start)]
        self.closed = False

    @classmethod
    def of(cls, path: Any) -> "HandPath":
        """A caller's waypoints as a closed path. One that is a `HandPath` already stays as it is."""
        if isinstance(path, HandPath):
            return path
        try:
            points = arguments.listed(path, "A path")
        except InputError as error:
            raise IllegalAction(str(error)) from None
        if not points:
            raise IllegalAction("A path needs at least one point of (t_s, x_cm, y_cm, angle_deg).")
        whole = cls(points[0])
        for point in points[1:]:
            whole.append(point)
        whole.close()
        return whole

    @overload
    def __getitem__(self, index: int) -> Waypoint: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Waypoint]: ...
    def __getitem__(self, index: int | slice) -> Waypoint | Sequence[Waypoint]:
        return self._points[index]

    def __len__(self) -> int:
        return len(self._points)

    def __iter__(self) -> Iterator[Waypoint]:
        return iter(self._points)

    @property
    def duration_s(self) -> float:
        return self._points[-1][0] - self._points[0][0]

    def append(self, point: Any) -> None:
        point, points = _checked(point), self._points
        if self.closed:
            raise IllegalAction("The hand has opened, so its path cannot go on.")
        if point[0] <= points[-1][0]:
            raise IllegalAction(f"A path's times must rise, but {point[0]:g} s follows {points[-1][0]:g} s.")
        if len(points) == MOST_WAYPOINTS:
            raise IllegalAction(f"A path has at most {MOST_WAYPOINTS:,} points.")
        points.append(point)

    def close(self) -> None:
        self.closed = True

    def at(self, elapsed_s: float) -> tuple[complex, float]:
        """The position, and the angle in radians, this long after the first point."""
        points = self._points
        time_s = points[0][0] + elapsed_s
        after = bisect_right(points, time_s, key=itemgetter(0))
        start_s, x, y, angle = points[after - 1]
        if after < len(points):
            end_s, next_x, next_y, next_angle = points[after]
            share = (time_s - start_s) / (end_s - start_s)
            x, y, angle = x + (next_x - x) * share, y + (next_y - y) * share, angle + (next_angle - angle) * share
        return complex(x, y), math.radians(angle)

    def known_until(self, elapsed_s: float) -> bool:
        """Whether `at` gives what it always will, however the path goes on."""
        return self._points[0][0] + elapsed_s <= self._points[-1][0]

    def shortened(self) -> tuple[Waypoint, ...]:
        """The same path to the last bit, without the points in the middle of a pause."""
        points = self._points
        return tuple(
            point
            for index, point in enumerate(points)
            if not (0 < index < len(points) - 1 and points[index - 1][1:] == point[1:] == points[index + 1][1:])
        )


def timed(start: complex, legs: Iterable[tuple[complex, float]], angle_deg: float) -> tuple[Waypoint, ...]:
    """A path at a constant angle. Each leg is given by its end and its speed in cm/s."""
    points = [(0.0, start.real, start.imag, angle_deg)]
    for end, speed_cm_s in legs:
        time_s, x, y, _ = points[-1]
        if (length := abs(end - complex(x, y))) > 1e-6:
            points.append((time_s + length / speed_cm_s, end.real, end.imag, angle_deg))
    return tuple(points)


def _checked(point: Any) -> Waypoint:
    values = arguments.plain(point)
    if not (
        isinstance(values, list | tuple)
        and len(values) == 4
        and all(arguments.is_real(value, -FURTHEST, FURTHEST) for value in values)
    ):
        raise IllegalAction(
            f"A path's point is (t_s, x_cm, y_cm, angle_deg), each finite and below a million, not {brief(values)}."
        )
    time_s, x, y, angle = map(float, values)
    return time_s, x, y, angle
