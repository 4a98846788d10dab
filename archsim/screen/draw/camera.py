"""Where the table's frame, in cm with y up, lies on the stage."""

from dataclasses import dataclass
from typing import Self

from archsim.screen.ui.canvas import MIDDLE, Box
from archsim.toy.geometry import geometry_of
from archsim.toy.model import Toy
from archsim.toy.plane import Points

TABLE_Y = 602.0


@dataclass(frozen=True)
class Camera:
    """A view of the table."""

    foot: complex  # the stage point at which the level toy touches the table
    zoom: float  # stage units a cm

    @classmethod
    def on_toy(cls, toy: Toy, foot: complex = complex(MIDDLE, TABLE_Y), room: complex = 870 + 522j) -> Self:
        """The standing toy, with headroom for its piles, as large as fits in the width and height of `room`."""
        geometry, outer_radius = geometry_of(toy), toy.arch.radius_cm + toy.arch.thickness_cm / 2
        top = geometry.centre.imag + outer_radius
        half_width = max(float(geometry.base_outline.real.max()), outer_radius)
        return cls(foot, min(room.imag / (1.12 * top), room.real / (2 * half_width)))

    @classmethod
    def around(cls, points: Points, box: Box) -> Self:
        """These points of the table's frame, as large as fits in the box. Spare height goes mostly above them."""
        low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
        zoom = min(box.width / (high - low).real, box.height / (high - low).imag)
        middle = box.centre + 0.3j * (box.height - (high - low).imag * zoom)
        return cls(middle - ((low + high) / 2).conjugate() * zoom, zoom)

    def on_stage(self, point: complex) -> complex:
        return self.foot + point.conjugate() * self.zoom

    def outline_on_stage(self, points: Points) -> Points:
        return self.foot + points.conj() * self.zoom

    def in_world(self, point: complex) -> complex:
        return ((point - self.foot) / self.zoom).conjugate()
