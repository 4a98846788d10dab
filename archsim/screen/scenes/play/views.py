"""The toy in play, seen whole and up close, with its strain, the hand, and what a move is expected to do."""

import cmath
import math
from dataclasses import replace

import numpy as np

from archsim.game.danger import LEAST_MARGIN_G, ArchStrain, Outlook, read_joints
from archsim.game.hints import Fate
from archsim.render.art import gauges
from archsim.render.art.camera import Camera, FollowingCamera
from archsim.render.art.close_up import CloseUp
from archsim.render.art.hand import PRESSING, RESTING, burden, burden_colour, draw_glove, draw_grip
from archsim.render.art.painter import Painter
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.canvas import Box, Canvas
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.controls import Controls
from archsim.statics.forecast import shared_statics
from archsim.table.live_game import LiveGame
from archsim.toy.position.poses import Grip, Poses, placed
from archsim.toy.shape.plane import Floats, polygon
from archsim.toy.spec.colours import ARCH_RIVAL

GLIDE_S = 0.5
READING_S = 1 / 30  # between two readings of the joints, while things move
METER = Box(layout.CLOSE_UP.x + 8, layout.CLOSE_UP.y + 8, layout.CLOSE_UP.width - 16, 46)
METER_SHARE = 3  # its full length, in the piece's own weight


class Views:
    """`reading` is the strain that they show."""

    def __init__(self, live: LiveGame, painter: Painter, close_up: CloseUp, controls: Controls, still: bool) -> None:
        """`still` leaves out motion that is only for show."""
        self._live, self._game, self._controls, self._still = live, live.game, controls, still
        self._painter, self._close_up, self._geometry = painter, close_up, painter.geometry
        self._cup = len(self._geometry.blocks) // 2  # in the close-up
        # A new game comes from being built in the middle of the stage.
        just_built = len(live.game.steps) == 1 and live.game.state.need == "roll"  # a challenge starts without a roll
        self._glide = (Camera.on_toy(painter.toy), painter.camera) if just_built and not still else None
        self._follower: FollowingCamera | None = None
        self._clock_s, self._burden = 0.0, 0.0
        self._read = live.poses, self._clock_s
        self.reading: ArchStrain = read_joints(self._geometry, live.poses, live.game.world.contents.owners)
        statics = shared_statics(self._geometry)
        self._empty_margin_g = max(statics.margin(statics.empty, 0.0), LEAST_MARGIN_G)
        close_up.look_at(live.poses, self._cup, None, 0)

    @property
    def _pulse_s(self) -> float:
        return 0.0 if self._still else self._clock_s

    def update(self, seconds: float) -> None:
        live, state, poses = self._live, self._game.state, self._live.poses
        self._clock_s += seconds
        if self._game.collapse:
            self._follower = self._follower or FollowingCamera(self._geometry, self._painter.camera)
            self._painter.camera = self._follower.follow(poses, seconds)
            return
        if self._glide:
            start, end = self._glide
            self._painter.camera = start.glide(end, self._clock_s / GLIDE_S)
            self._glide = self._glide if self._clock_s < GLIDE_S else None
        if poses is not self._read[0] and not live.carry and self._clock_s - self._read[1] >= READING_S - 1e-3:
            self.reading, self._read = (
                read_joints(self._geometry, poses, self._game.world.contents.owners),
                (poses, self._clock_s),
            )
        self._burden += ((burden(self._geometry, poses.grip) if poses.grip else 0) - self._burden) * min(
            18 * seconds, 1
        )
        if live.cup_in_play is not None:
            self._cup = live.cup_in_play
        elif live.awaits_person and self._controls.cursor is not None:
            self._cup = self._controls.cursor
        elif state.need == "place" and not live.busy:
            self._cup = state.compartment or 0
        shown, followed = self._shown_poses(), None
        if shown.grip and (not live.carry or live.carry.near):
            followed = complex(*shown.pieces[shown.grip.piece, :2])
        self._close_up.look_at(poses, self._cup, followed, seconds)

    def draw(self, canvas: Canvas, outlook: Outlook | None, overlay: bool) -> None:
        if self._game.collapse:
            self._painter.draw(canvas, self._live.poses)
            return
        self._draw_whole(canvas, outlook, overlay)
        poses = self._shown_poses()
        with self._close_up.drawing(canvas) as camera:
            self._close_up.draw_background(canvas, poses, self._cup)
            draw_strain(canvas, camera, self._geometry, poses, self.reading, self._pulse_s, words=False)
            self._close_up.draw_walls(canvas, poses, self._cup)
            draw_glove(canvas, camera, self._geometry, poses)
            self._close_up.draw_pieces(canvas, poses)
            self._draw_intent(canvas, camera, outlook, up_close=True)
            draw_grip(canvas, camera, self._geometry, poses)
        if self._live.poses.grip and not self._live.carry:
            self._draw_meter(canvas, self._live.poses.grip)

    def _draw_whole(self, canvas: Canvas, outlook: Outlook | None, overlay: bool) -> None:
        live, state, painter, cursor = self._live, self._game.state, self._painter, self._controls.cursor
        poses, lit = self._shown_poses(), self._game.referee.compartments(state)
        if live.busy or state.need == "place":
            lit = [self._cup] if poses.grip or not live.busy else []
        painter.draw(canvas, poses, lit, 0.9 if self._still else 0.7 + 0.25 * math.sin(self._clock_s * 5))
        draw_strain(canvas, painter.camera, self._geometry, poses, self.reading, self._pulse_s)
        if outlook and abs(outlook.rest_deg - poses.tilt_deg) > 0.3:
            self._draw_tilted_outline(canvas, poses, outlook)
        if overlay:
            gauges.draw_thrust(canvas, painter, poses, self.reading.thrust, self._empty_margin_g)
        if live.awaits_person and cursor is not None:
            gauges.point_at(canvas, painter, poses, cursor, theme.RIVAL if state.colour == ARCH_RIVAL else theme.ACCENT)
        self._draw_intent(canvas, painter.camera, outlook, up_close=False)
        draw_glove(canvas, painter.camera, self._geometry, poses)

    def _draw_tilted_outline(self, canvas: Canvas, poses: Poses, outlook: Outlook) -> None:
        """Where the arch would come to rest."""
        geometry, tilt = self._geometry, math.radians(outlook.rest_deg)
        radius = geometry.toy.base.rolling_radius_cm
        axle = complex(placed(np.array([1j * radius]), poses.base)[0]) - radius * (tilt - math.radians(poses.tilt_deg))
        outline = np.concatenate([geometry.joints.inner[:1], geometry.joints.outer, geometry.joints.inner[-1:]])
        points = self._painter.camera.outline_on_stage(axle + (outline - 1j * radius) * cmath.rect(1, tilt))
        canvas.stroke(points, theme.BAD if outlook.warn else theme.INK, 1.4)

    def _shown_poses(self) -> Poses:
        """With the piece that waits to be taken, in its hand."""
        controls, poses = self._controls, self._live.poses
        if not (self._live.awaits_person and self._game.state.need == "place" and controls.by_hand):
            return poses
        pieces = poses.pieces.copy()
        x, y, angle_deg = pieces[controls.piece] = controls.real.waiting_pose(controls.piece)
        return replace(poses, pieces=pieces, grip=Grip(controls.piece, (x, y, angle_deg), (0.0, 0.0), False, 0.0))

    def _draw_intent(self, canvas: Canvas, camera: Camera, outlook: Outlook | None, up_close: bool) -> None:
        """The piece that would be lifted, or the steady hand's aim."""
        controls, poses, piece = self._controls, self._live.poses, self._controls.piece

        def outlined(pose: Floats, colour: theme.Colour) -> None:
            outline = camera.outline_on_stage(placed(self._geometry.shapes[piece].outline, pose))
            canvas.stroke(outline, colour, 2.6 if up_close else 1.6, closed=True)

        def drawn(pose: Floats, faded: float = 0.0) -> None:
            if up_close:
                self._close_up.draw_piece(canvas, piece, pose, faded)
            else:
                self._painter.piece(canvas, piece, camera.on_stage(complex(*pose[:2])), pose[2], 1 - faded)

        if not self._live.awaits_person or self._game.state.need not in ("place", "empty"):
            return
        if controls.by_hand and self._game.state.removal:
            outlined(poses.pieces[piece], theme.INK)
        elif not controls.by_hand and self._game.state.need == "place":
            steady = controls.steady
            aim, held = steady.aim(), np.array([steady.position.real, steady.position.imag, steady.angle_deg])
            if aim.landing is not None:
                landing = np.array([aim.landing.real, aim.landing.imag, steady.angle_deg])
                drawn(landing, 0.65)
                outlined(landing, aim_colour(steady.fate(), outlook))
            drawn(held, 0.6 if aim.refusal else 0.0)
            if aim.refusal:
                outlined(held, theme.BAD)
                for slash in (6 + 6j, 6 - 6j):
                    canvas.stroke(camera.on_stage(steady.position + 1.1 + 0.9j) + polygon(-slash, slash), theme.BAD, 3)

    def _draw_meter(self, canvas: Canvas, grip: Grip) -> None:
        """How much of the piece's weight, or more, the arch bears."""
        share, steering, colour = self._burden, self._live.steering, burden_colour(self._burden)
        if steering and not steering.lifting and steering.is_out_of_reach(self._game.world.contents, self._live.poses):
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
        self._close_up.draw_piece(canvas, grip.piece, self._live.poses.pieces[grip.piece])
        canvas.surface.set_clip(None)
        if (left_s := self._game.referee.rules.longest_hold_s - grip.held_s) < 15:
            canvas.text(
                f"Opens in {math.ceil(left_s)} s", complex(bar.x + bar.width, METER.y + 15), 16, theme.WARN, True, 1
            )


def aim_colour(fate: Fate | None, outlook: Outlook | None) -> theme.Colour:
    """Green only once stepping has shown that the piece stays in. A risky aim is amber, and gives no fall away."""
    if outlook and outlook.warn and fate != "misses":
        return theme.WARN
    return theme.MUTED if fate is None else theme.GOOD if fate == "stays" else theme.BAD
