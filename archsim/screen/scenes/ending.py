"""After the fall: the same again in slow motion, then the loser, the score and a rematch."""

from functools import partial

import pygame

from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y, Camera, Extent, eased
from archsim.render.art.painter import Painter
from archsim.render.films.clip import SHOT_S
from archsim.render.films.framing import SAMPLED, Framing
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, Canvas
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import Scene
from archsim.screen.ui.seats import draw_seats, seat_box
from archsim.screen.ui.stars import draw_stars
from archsim.table import prompts
from archsim.table.impacts import Impacts
from archsim.table.intents import Retry
from archsim.table.table import Table

SLOW, QUICK = 0.25, 1.5  # speeds: through the fall, and then while the wreck comes to rest
BEFORE_S, AFTER_S, MARKED_S = 0.6, 0.6, 0.1  # about the moment at which the fall was certain
SPEEDING_UP_S, ARRIVING_S = 0.4, 0.6
RESULT = Box(230, 24, 820, 200)
UNDER_WORDS = Box(16, 112, 1248, TABLE_Y - 112)
UNDER_RESULT = Box(32, 240, 1216, TABLE_Y - 240)


class Ending(Scene):
    """Shows how a game ended."""

    def __init__(self, routes: Routes, table: Table, painter: Painter) -> None:
        super().__init__(app := routes.app)
        self._routes, self.table, self._painter = routes, table, painter
        self.moment, self._fall, self._record = table.moment(table.person_in_turn), table.fall(), table.game.record()
        assert self.moment.verdict
        self.verdict = self.moment.verdict
        self._how_it_fell = prompts.explanation(self._record)
        self.slow_at: float | None = None  # the place in the trail, while the slow motion runs
        self._impacts = Impacts(app.sounds.play_event)
        self._framing = self._slow_framing()
        self._last_camera, self._result_camera = painter.camera, self._camera_on_result()
        self._arrived = 0.0  # the share of its time that the result has had to come in
        if app.memory.now.reduced_motion:
            self._arrived = 1.0
        else:
            self._again()

    def update(self, seconds: float) -> None:
        fall = self._fall
        if self.slow_at is None or not fall:
            self._arrived += seconds / ARRIVING_S
            return
        before, late_s = int(self.slow_at), (self.slow_at - fall.fallen_at) * SHOT_S - AFTER_S
        self.slow_at += seconds / SHOT_S * (SLOW + (QUICK - SLOW) * min(max(late_s / SPEEDING_UP_S, 0), 1))
        for poses in fall.poses[before : int(self.slow_at)]:
            self._impacts.hear(poses, SHOT_S)
        if self.slow_at >= len(fall.poses):
            self._skip()

    def key(self, key: int) -> bool:
        """A challenge can be tried again without waiting for the slow motion."""
        retrying = key == pygame.K_r and Retry in self.moment.may
        if retrying:
            self._routes.go_on(Retry())
        return retrying

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(TABLE_Y)
        fall = self._fall
        if self.slow_at is None or not fall:
            self._draw_result(canvas)
            return
        poses = fall.poses[int(self.slow_at)]
        self._painter.camera = self._framing.camera(self.slow_at, poses)
        self._painter.draw(canvas, poses)
        if self.slow_at < fall.fallen_at + MARKED_S / SHOT_S:
            gauges.mark_joint(canvas, self._painter, poses, fall.joint)
        canvas.text("Again, in slow motion", MIDDLE + 29j, 26, theme.ACCENT, True)
        canvas.paragraph(self._how_it_fell, Box(60, 50, 1160, 54), 20)
        self.app.button(Box(540, 642, 200, 46), "Skip", self._skip, pygame.K_ESCAPE, primary=True)

    def _draw_result(self, canvas: Canvas) -> None:
        moment, routes, button = self.moment, self._routes, self.app.button
        loser, mode = moment.state.outcome and moment.state.outcome.loser, self.table.mode
        self._painter.camera = self._last_camera.glide(self._result_camera, self._arrived)
        self._painter.draw(canvas, self.moment.poses)
        # The words come down from above the stage no faster than the camera makes room for them.
        lift = (RESULT.y + RESULT.height) * (1 - eased(self._arrived))
        top = RESULT.y - lift
        if len(self._record.players) > 1 and moment.scores[0] and self._arrived >= 1:
            canvas.text("Score", 28 + 68j, 18, theme.MUTED, True, align=0)
            draw_seats(canvas, moment.names, moment.scores, {} if loser is None else {loser: theme.BAD})
        canvas.panel(RESULT._replace(y=top), theme.PANEL, 18)
        canvas.panel(RESULT._replace(y=top), theme.RAISED, 18, 1)
        verdict = self.verdict
        canvas.paragraph(verdict.headline, Box(250, top + 12, 780, 56), 38, bold=True)
        if verdict.stars is None:
            canvas.paragraph(verdict.why, Box(260, top + 68, 760, 82), 20)
        else:
            draw_stars(canvas, complex(MIDDLE, top + 90), verdict.stars, 20)
            canvas.paragraph(verdict.why, Box(260, top + 114, 760, 42), 17)
        canvas.text(verdict.line, complex(MIDDLE, top + 174), 22, theme.ACCENT, True, width=780)
        canvas.text(mode.settings.autosaves.trouble or self.app.memory.trouble, MIDDLE + 12j, 16, theme.BAD)
        main, *others = ((offer.label, partial(routes.go_on, offer.intent)) for offer in moment.offers)
        button(Box(490, 630, 300, 70), *main, primary=True, size=26)
        button(Box(70, 642, 190, 46), "Slow motion", self._again, pygame.K_s, enabled=bool(self._fall))
        if mode.saved:
            button(Box(276, 642, 190, 46), "Watch the replay", lambda: routes.watch(self._record), pygame.K_w)
        button(Box(814, 642, 190, 46), *routes.way_out(), pygame.K_ESCAPE)
        for label, press in others:
            button(Box(1020, 642, 190, 46), label, press, ord(label[0].lower()))

    def _slow_framing(self) -> Framing:
        fall, geometry, standing = self._fall, self._painter.geometry, Camera.on_toy(self._painter.toy)
        if not fall:
            return Framing(geometry, standing, UNDER_WORDS)
        start = fall.poses[max(round(fall.fallen_at - BEFORE_S / SHOT_S), 0) : fall.fallen_at : SAMPLED]
        framing = Framing(geometry, standing.centring(Extent.of_all(geometry, start), UNDER_WORDS), UNDER_WORDS)
        if falling := fall.poses[fall.fallen_at :]:
            framing.expect_fall(fall.fallen_at, falling)
        return framing

    def _camera_on_result(self) -> Camera:
        """What is left, as large as fits under the result, and beside the score if that reaches down to it."""
        extent, near = Extent.of(self._painter.geometry, self.moment.poses), Camera.on_toy(self._painter.toy)
        camera, score = near.centring(extent, UNDER_RESULT), seat_box(len(self._record.players) - 1)
        if camera.on_stage(1j * extent.top).imag >= score.y + score.height:
            return camera
        x, y, width, height = UNDER_RESULT
        return near.centring(extent, Box(x + score.width, y, width - score.width, height))

    def _skip(self) -> None:
        assert self._fall
        self._last_camera = self._framing.camera(len(self._fall.poses), self.moment.poses)
        self.slow_at, self._arrived = None, 0.0

    def _again(self) -> None:
        if self._fall:
            self._impacts.start_again()
            self.slow_at = max(self._fall.fallen_at - BEFORE_S / SHOT_S, 0)
