"""A toy in a small picture."""

from collections.abc import Collection

from archsim.render.art.camera import Camera
from archsim.render.art.painter import Painter
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.toy.position.poses import Poses, as_built
from archsim.toy.spec.model import Toy


def paint_toy(
    canvas: Canvas, toy: Toy, poses: Poses | None = None, within: Box | None = None, lit: Collection[int] = ()
) -> Camera:
    """The whole toy, on a still's table. Without `poses` it is as built."""
    box = within or canvas.box
    camera = Camera.on_toy(toy, box.at(0.5, 0.92), complex(0.88 * box.width, 0.92 * box.height))
    painter = Painter(toy, camera, moving=False)
    painter.draw(canvas, poses or as_built(painter.geometry), lit)
    return camera
