"""Rectangles on the stage, and ways to share one out."""

from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle on the stage, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Box":
        return cls(centre.real - width / 2, centre.imag - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> complex:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> complex:
        """The point at these shares of its width and its height."""
        return complex(self.x + across * self.width, self.y + down * self.height)

    def holds(self, point: complex) -> bool:
        return 0 <= point.real - self.x <= self.width and 0 <= point.imag - self.y <= self.height

    def overlaps(self, other: "Box") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, by: complex) -> "Box":
        return Box(self.x + by.real, self.y + by.imag, self.width, self.height)

    def at_most(self, width: float, height: float = float("inf")) -> "Box":
        """Its middle part, no larger than this."""
        return Box.around(self.centre, min(self.width, width), min(self.height, height))

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """A strip, and what is left beyond the gap. The other three cuts are alike."""
        return self._replace(height=height), self._replace(y=self.y + height + gap, height=self.height - height - gap)

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - height, height=height), self._replace(height=self.height - height - gap)

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(width=width), self._replace(x=self.x + width + gap, width=self.width - width - gap)

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - width, width=width), self._replace(width=self.width - width - gap)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal cells, in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]
