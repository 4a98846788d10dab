"""The toy in play, with its strain, the hand, and what a move is expected to do."""

import math
from dataclasses import replace

import numpy as np

from archsim.game.danger import LEAST_MARGIN_G, Outlook
from archsim.render.art import marks
from archsim.render.art.forces import draw_thrust
from archsim.render.art.painter import Painter
from archsim.render.art.ring import draw_ring
from archsim.render.art.strain import draw_strain
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.camera_rig import CameraRig
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.layout import Layout
from archsim.screen.scenes.play.still_picture import StillPicture
from archsim.statics.forecast import shared_statics
from archsim.table.moment import GuideCard, Moment, ReadyMove, SteadyAim
from archsim.table.tasks import Task
from archsim.toy.position.poses import Poses, placed
from archsim.toy.shape.plane import Floats, Points

TAG_ROOM = 120  # stage units over a piece, for an arrow and its words
LAST_HELD_S = 10  # The time left in a hold is shown from here on.


class ToyView:
    """Draws all that lies in the scene itself, as the painter's camera sees it."""

    def __init__(self, painter: Painter, rig: CameraRig, controls: Controls) -> None:
        self._painter, self._rig, self._controls, self._geometry = painter, rig, controls, painter.geometry
        self._still = StillPicture(painter)
        self._loose = Painter(painter.toy, moving=False)  # for what moves over the still picture
        statics = shared_statics(self._geometry)
        self._empty_margin_g = max(statics.margin(statics.empty, 0.0), LEAST_MARGIN_G)

    def draw(self, canvas: Canvas, layout: Layout, moment: Moment, forces: bool, pulse_s: float) -> None:
        """`pulse_s` is the clock of motion that is only for show."""
        painter, poses, task = self._painter, moment.poses, self._controls.task
        if moment.fallen:
            painter.room(canvas)
            painter.draw(canvas, poses)
            return
        self._draw_toy(canvas, moment, task)
        self._loose.camera = painter.camera
        if poses.grip:
            self._piece(canvas, poses.grip.piece, poses.pieces[poses.grip.piece])
        if forces:
            draw_thrust(canvas, painter.camera, poses, moment.strain.thrust, self._empty_margin_g)
        seen = layout.stage if self._rig.region.cup is None else layout.clear
        label = draw_strain(canvas, painter.camera, self._geometry, poses, moment.strain, pulse_s, within=seen)
        if task in ("cup", "colour") and moment.ready and moment.ready.outlook:
            self._draw_lean(canvas, poses, moment.ready.outlook, label)
        if moment.ready:
            self._draw_ready(canvas, layout, moment, moment.ready, task, 3 * math.sin(5 * pulse_s))
        elif moment.waiting and moment.seat != moment.state.decider:  # for a guest to take
            self._piece(canvas, moment.picked, np.array(moment.waiting.pose))
        self._loose.hand(canvas, poses, theme.seat_colour(moment.state.decider or 0))
        if moment.meter and poses.grip:
            draw_ring(canvas, painter.camera, self._geometry, poses, moment.meter)
            if moment.meter.opens_in_s < LAST_HELD_S:
                words = f"Lets go in {math.ceil(moment.meter.opens_in_s)}"
                self._tag(canvas, layout, moment, poses.pieces[poses.grip.piece], words, theme.WARN)

    def _draw_toy(self, canvas: Canvas, moment: Moment, task: Task) -> None:
        """In its room, without the piece in the hand."""
        painter, poses, ready, lit = self._painter, moment.poses, moment.ready, self._lit(moment, task)
        if poses.grip:
            pieces = poses.pieces.copy()
            pieces[poses.grip.piece] = np.nan
            poses = replace(poses, pieces=pieces, grip=None)
        chosen = ready.cursor if ready and task == "cup" else None if lit else moment.cup_in_play

        def draw() -> None:
            painter.room(canvas)
            painter.draw(canvas, poses, lit, chosen=chosen)

        self._still.draw(canvas, poses, (lit, chosen), draw)

    def _lit(self, moment: Moment, task: Task) -> tuple[int, ...]:
        if task == "colour":
            colours = self._painter.toy.arch.compartment_colours
            return tuple(cup for cup, colour in enumerate(colours) if colour == self._controls.colour)
        choosing = moment.state.need in ("choose", "empty") and not moment.busy
        return moment.cups if choosing and task != "lift" else ()

    def _draw_ready(
        self, canvas: Canvas, layout: Layout, moment: Moment, ready: ReadyMove, task: Task, bob: float
    ) -> None:
        if task in ("cup", "colour"):
            self._draw_choices(canvas, moment, ready, task, bob)
        elif task == "lift":
            pose = moment.poses.pieces[moment.picked]
            canvas.stroke(self._outline(moment.picked, pose), theme.WHITE, 3, closed=True)
            self._tag(canvas, layout, moment, pose, "Click to lift it", theme.WHITE, bob)
        elif moment.waiting:
            pose = np.array(moment.waiting.pose)
            self._piece(canvas, moment.picked, pose)
            self._tag(canvas, layout, moment, pose, "Click to take it", theme.WHITE, bob)
        elif ready.aim:
            self._draw_aim(canvas, moment.picked, ready.aim)
            if ready.aim.landing is not None and not self._controls.entered:
                pose = np.array([ready.aim.position.real, ready.aim.position.imag])
                self._tag(canvas, layout, moment, pose, "Click to place it", theme.WHITE, bob)

    def _draw_choices(self, canvas: Canvas, moment: Moment, ready: ReadyMove, task: Task, bob: float) -> None:
        outlook, poses = ready.outlook, moment.poses
        for cup in self._lit(moment, task):
            mouth, outwards = over_mouth(self._painter, poses, cup)
            if task == "colour" or cup == ready.cursor:
                risky = bool(outlook and outlook.warn)
                marks.cursor(canvas, mouth + (7 + bob) * outwards, outwards, theme.BAD if risky else theme.WHITE)
                if risky:
                    marks.danger(canvas, mouth + outwards * (24 + 38j), 14)
            else:
                marks.choice(canvas, mouth + 18 * outwards)

    def _draw_lean(self, canvas: Canvas, poses: Poses, outlook: Outlook, label: Box | None) -> None:
        """Over the end of the base that would go down, with more chevrons the further it would go."""
        change_deg, foot = outlook.rest_deg - poses.tilt_deg, self._geometry.joints.inner[-1]
        over_deck = complex(-math.copysign(0.72, change_deg) * foot.real, self._geometry.base_hull.imag.max())
        at = self._painter.camera.on_stage(complex(placed(np.array([over_deck]), poses.base)[0])) - 20j
        if label and label.overlaps(Box.around(at - 15j, 38, 58)):
            at = label.at(0.5, 0) - 16j
        marks.lean(canvas, at, marks.chevrons_for(change_deg), outlook.warn)

    def _draw_aim(self, canvas: Canvas, piece: int, aim: SteadyAim) -> None:
        held = np.array([aim.position.real, aim.position.imag, aim.angle_deg])
        if aim.landing is None:
            self._piece(canvas, piece, held, 0.45)
            marks.no_room(canvas, self._painter.camera.on_stage(aim.position))
            return
        landing = np.array([aim.landing.real, aim.landing.imag, aim.angle_deg])
        self._piece(canvas, piece, landing, 0.35)
        canvas.stroke(self._outline(piece, landing), theme.TONES[aim.tone], 2.6, closed=True)
        self._piece(canvas, piece, held)

    def _tag(
        self,
        canvas: Canvas,
        layout: Layout,
        moment: Moment,
        pose: Floats,
        words: str,
        colour: theme.Colour,
        bob: float = 0.0,
    ) -> None:
        """Beside the piece and clear of its cup, with the cursor's arrow between them."""
        if self._rig.moving or moment.cup_in_play is None or moment.praise:
            return
        if moment.ready and isinstance(moment.card, GuideCard) and moment.prompt.points_at != "piece":
            return  # the guide asks for something else first
        camera = self._painter.camera
        outwards = over_mouth(self._painter, moment.poses, moment.cup_in_play)[1]
        at = camera.on_stage(complex(*pose[:2]))
        # Over a cup that faces up there is no room, but there is to the side.
        sideways = math.copysign(1, layout.clear.centre.real - at.real) - 0.3j
        way = 0.5 * outwards.real - 1j if at.imag - layout.clear.y > TAG_ROOM else sideways
        way /= abs(way)
        tip = at + way * (self._geometry.shapes[moment.picked].radius * camera.zoom + 6)
        marks.cursor(canvas, tip + way * bob, way, colour, 13)
        marks.tag(canvas, self._controls.worded(words), tip + way * 34, way, layout.clear, colour)

    def _piece(self, canvas: Canvas, piece: int, pose: Floats, opacity: float = 1.0) -> None:
        self._loose.piece(canvas, piece, self._painter.camera.on_stage(complex(*pose[:2])), pose[2], opacity)

    def _outline(self, piece: int, pose: Floats) -> Points:
        return self._painter.camera.outline_on_stage(placed(self._geometry.shapes[piece].outline, pose))


def over_mouth(painter: Painter, poses: Poses, cup: int) -> tuple[complex, complex]:
    """The middle of a cup's mouth on the stage, and the direction out of it."""
    mouth, floor = (painter.cup_point(poses, cup, share) for share in (1, 0))
    return mouth, (mouth - floor) / abs(mouth - floor)
