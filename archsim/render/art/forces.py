"""The thrust line: the path of the force through the arch."""

from archsim.render.art.camera import Camera
from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.statics.thrust import Thrust
from archsim.toy.position.poses import Poses, placed


def draw_thrust(canvas: Canvas, camera: Camera, poses: Poses, thrust: Thrust, empty_margin_g: float) -> None:
    """A dot on each joint tells its margin, against the empty arch's. The line is given in the base's frame."""
    line = camera.outline_on_stage(placed(thrust.line[:, 0] + 1j * thrust.line[:, 1], poses.base))
    canvas.stroke(line, theme.WHITE, 2)
    for point, share in zip(line.tolist(), (thrust.joint_margins_g / empty_margin_g).tolist(), strict=True):
        if canvas.box.holds(point):
            canvas.disc(point, 7, theme.DARK)
            canvas.disc(point, 5, theme.GOOD if share > 0.5 else theme.WARN if share > 0.2 else theme.BAD)
