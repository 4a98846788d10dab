"""The toy in play, seen whole and up close, with its strain, the hand, and what a move is expected to do."""

import cmath
import math
from dataclasses import replace

import numpy as np

from archsim.game.danger import LEAST_MARGIN_G, Outlook
from archsim.render.art import gauges
from archsim.render.art.camera import Camera, FollowingCamera
from archsim.render.art.close_up import CloseUp
from archsim.render.art.hand import burden_colour, draw_glove, draw_grip
from archsim.render.art.painter import Painter
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.layout import METER
from archsim.statics.forecast import shared_statics
from archsim.table.hands.burden import PRESSING, RESTING
from archsim.table.moment import Meter, Moment
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Floats, polygon
from archsim.toy.spec.colours import ARCH_RIVAL

GLIDE_S = 0.5
METER_SHARE = 3  # its full length, in the piece's own weight


class Views:
    """The whole arch, and one cup up close."""

    def __init__(self, moment: Moment, painter: Painter, close_up: CloseUp, still: bool) -> None:
        """`still` leaves out motion that is only for show."""
        self._painter, self._close_up, self._geometry, self._still = painter, close_up, painter.geometry, still
        self._cup = len(self._geometry.blocks) // 2  # in the close-up
        # A new game comes from being built in the middle of the stage. A challenge starts without a roll.
        just_built = moment.state.turns == 0 and moment.state.need == "roll"
        self._glide = (Camera.on_toy(painter.toy), painter.camera) if just_built and not still else None
        self._follower: FollowingCamera | None = None
        self._clock_s, self._burden = 0.0, 0.0
        statics = shared_statics(self._geometry)
        self._empty_margin_g = max(statics.margin(statics.empty, 0.0), LEAST_MARGIN_G)
        close_up.look_at(moment.poses, self._cup, None, 0)

    @property
    def _pulse_s(self) -> float:
        return 0.0 if self._still else self._clock_s

    def update(self, moment: Moment, seconds: float) -> None:
        self._clock_s += seconds
        if moment.fallen:
            self._follower = self._follower or FollowingCamera(self._geometry, self._painter.camera)
            self._painter.camera = self._follower.follow(moment.poses, seconds)
            return
        if self._glide:
            start, end = self._glide
            self._painter.camera = start.glide(end, self._clock_s / GLIDE_S)
            self._glide = self._glide if self._clock_s < GLIDE_S else None
        self._burden += ((moment.meter.burden if moment.meter else 0) - self._burden) * min(18 * seconds, 1)
        if moment.cup_in_play is not None:
            self._cup = moment.cup_in_play
        self._close_up.look_at(moment.poses, self._cup, moment.piece_at_cup, seconds)

    def draw(self, canvas: Canvas, moment: Moment, forces: bool) -> None:
        if moment.fallen:
            self._painter.draw(canvas, moment.poses)
            return
        poses = _with_waiting_piece(moment)
        self._draw_whole(canvas, moment, poses, forces)
        with self._close_up.drawing(canvas) as camera:
            self._close_up.draw_background(canvas, poses, self._cup)
            draw_strain(canvas, camera, self._geometry, poses, moment.strain, self._pulse_s, words=False)
            self._close_up.draw_walls(canvas, poses, self._cup)
            draw_glove(canvas, camera, self._geometry, poses)
            self._close_up.draw_pieces(canvas, poses)
            self._draw_intent(canvas, camera, moment, up_close=True)
            draw_grip(canvas, camera, self._geometry, poses)
        if moment.meter:
            self._draw_meter(canvas, poses, moment.meter)

    def _draw_whole(self, canvas: Canvas, moment: Moment, poses: Poses, forces: bool) -> None:
        state, ready, painter, lit = moment.state, moment.ready, self._painter, moment.cups
        if moment.busy or state.need == "place":
            lit = (self._cup,) if poses.grip or not moment.busy else ()
        painter.draw(canvas, poses, lit, 0.9 if self._still else 0.7 + 0.25 * math.sin(self._clock_s * 5))
        draw_strain(canvas, painter.camera, self._geometry, poses, moment.strain, self._pulse_s)
        if ready and ready.outlook and abs(ready.outlook.rest_deg - poses.tilt_deg) > 0.3:
            self._draw_tilted_outline(canvas, poses, ready.outlook)
        if forces:
            gauges.draw_thrust(canvas, painter, poses, moment.strain.thrust, self._empty_margin_g)
        if ready and ready.cursor is not None:
            colour = theme.RIVAL if state.colour == ARCH_RIVAL else theme.ACCENT
            gauges.point_at(canvas, painter, poses, ready.cursor, colour)
        self._draw_intent(canvas, painter.camera, moment, up_close=False)
        draw_glove(canvas, painter.camera, self._geometry, poses)

    def _draw_tilted_outline(self, canvas: Canvas, poses: Poses, outlook: Outlook) -> None:
        """Where the arch would come to rest."""
        geometry, tilt = self._geometry, math.radians(outlook.rest_deg)
        radius = geometry.toy.base.rolling_radius_cm
        axle = complex(placed(np.array([1j * radius]), poses.base)[0]) - radius * (tilt - math.radians(poses.tilt_deg))
        outline = np.concatenate([geometry.joints.inner[:1], geometry.joints.outer, geometry.joints.inner[-1:]])
        points = self._painter.camera.outline_on_stage(axle + (outline - 1j * radius) * cmath.rect(1, tilt))
        canvas.stroke(points, theme.BAD if outlook.warn else theme.INK, 1.4)

    def _draw_intent(self, canvas: Canvas, camera: Camera, moment: Moment, up_close: bool) -> None:
        """The piece that would be lifted, or the steady hand's aim."""
        ready, piece = moment.ready, moment.picked

        def outlined(pose: Floats, colour: theme.Colour) -> None:
            outline = camera.outline_on_stage(placed(self._geometry.shapes[piece].outline, pose))
            canvas.stroke(outline, colour, 2.6 if up_close else 1.6, closed=True)

        def drawn(pose: Floats, faded: float = 0.0) -> None:
            if up_close:
                self._close_up.draw_piece(canvas, piece, pose, faded)
            else:
                self._painter.piece(canvas, piece, camera.on_stage(complex(*pose[:2])), pose[2], 1 - faded)

        if ready and ready.by_hand and moment.state.removal:
            outlined(moment.poses.pieces[piece], theme.INK)
        elif ready and (aim := ready.aim):
            held = np.array([aim.position.real, aim.position.imag, aim.angle_deg])
            if aim.landing is None:
                drawn(held, 0.6)
                outlined(held, theme.BAD)
                for slash in (6 + 6j, 6 - 6j):
                    canvas.stroke(camera.on_stage(aim.position + 1.1 + 0.9j) + polygon(-slash, slash), theme.BAD, 3)
            else:
                landing = np.array([aim.landing.real, aim.landing.imag, aim.angle_deg])
                drawn(landing, 0.65)
                outlined(landing, theme.TONES[aim.tone])
                drawn(held)

    def _draw_meter(self, canvas: Canvas, poses: Poses, meter: Meter) -> None:
        """How much of the piece's weight, or more, the arch bears."""
        share, grip, colour = self._burden, poses.grip, burden_colour(self._burden)
        assert grip
        if meter.state == "away":
            text, colour = "Out of reach: letting go puts it back", theme.MUTED
        elif not grip.touching and share < 0.05:
            text = "In the air"
        elif share > PRESSING:
            text = f"Pressing with {share:.1f} times its weight!"
        elif share > RESTING:
            text = "The arch has its weight"
        else:
            text = f"The arch has {round(share * 20) * 5}% of its weight"
        canvas.panel(METER, theme.PANEL, 10)
        bar = Box(METER.x + 12, METER.y + 30, METER.width - 24, 8)
        canvas.panel(bar, theme.RAISED, 4)
        if share > 0.05:
            canvas.panel(bar._replace(width=6 * round(bar.width * min(share / METER_SHARE, 1) / 6)), colour, 4)
        canvas.panel(Box(bar.x + bar.width / METER_SHARE - 1, bar.y - 3, 3, 14), theme.GOOD, 1)
        canvas.text(text, complex(bar.x, METER.y + 15), 16, colour, True, 0)
        # A piece at the rim would be hidden behind it.
        canvas.surface.set_clip(canvas.rectangle(METER))
        self._close_up.draw_piece(canvas, grip.piece, poses.pieces[grip.piece])
        canvas.surface.set_clip(None)
        if meter.opens_in_s < 15:
            at = complex(bar.x + bar.width, METER.y + 15)
            canvas.text(f"Opens in {math.ceil(meter.opens_in_s)} s", at, 16, theme.WARN, True, 1)


def _with_waiting_piece(moment: Moment) -> Poses:
    if not moment.waiting:
        return moment.poses
    pieces = moment.poses.pieces.copy()
    pieces[moment.waiting.piece] = moment.waiting.pose
    return replace(moment.poses, pieces=pieces, grip=moment.waiting)
