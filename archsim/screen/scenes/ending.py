"""After the fall: the same again in slow motion, then the loser, the score and a rematch."""

import pygame

from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y, Camera, Extent, eased
from archsim.render.art.painter import Painter
from archsim.render.films.clip import SHOT_S
from archsim.render.films.framing import SAMPLED, Framing
from archsim.render.paint import theme
from archsim.render.paint.canvas import MIDDLE, Box, Canvas
from archsim.screen.scenes.mode import Mode
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.seats import draw_seats, seat_box
from archsim.screen.ui.stars import draw_stars
from archsim.table import prompts
from archsim.table.impacts import Impacts
from archsim.table.live_game import LiveGame

SLOW, QUICK = 0.25, 1.5  # speeds: through the fall, and then while the wreck comes to rest
BEFORE_S, AFTER_S, MARKED_S = 0.6, 0.6, 0.1  # about the moment at which the fall was certain
SPEEDING_UP_S, ARRIVING_S = 0.4, 0.6
RESULT = Box(230, 24, 820, 200)
UNDER_WORDS = Box(16, 112, 1248, TABLE_Y - 112)
UNDER_RESULT = Box(32, 240, 1216, TABLE_Y - 240)


class Ending(Scene):
    """Shows how a game ended."""

    def __init__(
        self, app: App, sitting: TableSettings, routes: Routes, mode: Mode, live: LiveGame, painter: Painter
    ) -> None:
        super().__init__(app)
        self._sitting, self._routes, self._live, self._painter = sitting, routes, live, painter
        self.game, self._mode, self.verdict = live.game, mode, mode.verdict(live.game)
        self._record = self.game.record()
        self._names = prompts.shown_names(self.game.players)
        self.slow_at: float | None = None  # the place in the trail, while the slow motion runs
        self._impacts = Impacts(app.sounds)
        self._framing = self._slow_framing()
        self._last_camera, self._result_camera = painter.camera, self._camera_on_result()
        self._arrived = 0.0  # the share of its time that the result has had to come in
        if app.memory.now.reduced_motion:
            self._arrived = 1.0
        else:
            self._again()

    def update(self, seconds: float) -> None:
        live = self._live
        if self.slow_at is None:
            self._arrived += seconds / ARRIVING_S
            return
        before, late_s = int(self.slow_at), (self.slow_at - live.fallen_at) * SHOT_S - AFTER_S
        self.slow_at += seconds / SHOT_S * (SLOW + (QUICK - SLOW) * min(max(late_s / SPEEDING_UP_S, 0), 1))
        for poses in live.trail[before : int(self.slow_at)]:
            self._impacts.hear(poses, SHOT_S)
        if self.slow_at >= len(live.trail):
            self._skip()

    def key(self, key: int) -> bool:
        return self._mode.ending_key(key)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(TABLE_Y)
        why = prompts.explanation(self._record) if self.game.outcome else ""
        if self.slow_at is None or not self.game.collapse:
            self._draw_result(canvas, why)
            return
        live = self._live
        poses = live.trail[int(self.slow_at)]
        self._painter.camera = self._framing.camera(self.slow_at, poses)
        self._painter.draw(canvas, poses)
        if self.slow_at < live.fallen_at + MARKED_S / SHOT_S:
            gauges.mark_joint(canvas, self._painter, poses, self.game.collapse.joint)
        canvas.text("Again, in slow motion", MIDDLE + 29j, 26, theme.ACCENT, True)
        canvas.paragraph(why, Box(60, 50, 1160, 54), 20)
        self.app.button(Box(540, 642, 200, 46), "Skip", self._skip, pygame.K_ESCAPE, primary=True)

    def _draw_result(self, canvas: Canvas, why: str) -> None:
        game, routes, button = self.game, self._routes, self.app.button
        loser, seats = game.outcome and game.outcome.loser, len(game.players)
        self._painter.camera = self._last_camera.glide(self._result_camera, self._arrived)
        self._painter.draw(canvas, self._live.poses)
        # The words come down from above the stage no faster than the camera makes room for them.
        lift = (RESULT.y + RESULT.height) * (1 - eased(self._arrived))
        top = RESULT.y - lift
        if seats > 1 and self._mode.score_of(game, 0) and self._arrived >= 1:
            canvas.text("Score", 28 + 68j, 18, theme.MUTED, True, align=0)
            notes = [self._mode.score_of(game, seat) for seat in range(seats)]
            draw_seats(canvas, self._names, notes, {} if loser is None else {loser: theme.BAD})
        canvas.panel(RESULT._replace(y=top), theme.PANEL, 18)
        canvas.panel(RESULT._replace(y=top), theme.RAISED, 18, 1)
        verdict, leave = self.verdict, self._mode.leave
        headline = verdict.headline or prompts.headline(self._names, game.state)
        canvas.paragraph(headline, Box(250, top + 12, 780, 56), 38, bold=True)
        if verdict.stars is None:
            canvas.paragraph(verdict.why or why, Box(260, top + 68, 760, 82), 20)
        else:
            draw_stars(canvas, complex(MIDDLE, top + 90), verdict.stars, 20)
            canvas.paragraph(verdict.why or why, Box(260, top + 114, 760, 42), 17)
        canvas.text(verdict.line, complex(MIDDLE, top + 174), 22, theme.ACCENT, True, width=780)
        canvas.text(self._sitting.autosaves.trouble or self.app.memory.trouble, MIDDLE + 12j, 16, theme.BAD)
        button(Box(490, 630, 300, 70), *verdict.onward, primary=True, size=26)
        button(Box(70, 642, 190, 46), "Slow motion", self._again, pygame.K_s, enabled=self._live.fallen_at > 0)
        if self._mode.saved:
            button(Box(276, 642, 190, 46), "Watch the replay", lambda: routes.watch(self._record), pygame.K_w)
        button(Box(814, 642, 190, 46), *leave, pygame.K_ESCAPE)
        if verdict.other:
            button(Box(1020, 642, 190, 46), *verdict.other, ord(verdict.other.label[0].lower()))

    def _slow_framing(self) -> Framing:
        live, geometry = self._live, self._painter.geometry
        standing = Camera.on_toy(self.game.toy)
        if start := live.trail[max(round(live.fallen_at - BEFORE_S / SHOT_S), 0) : live.fallen_at : SAMPLED]:
            standing = standing.centring(Extent.of_all(geometry, start), UNDER_WORDS)
        framing = Framing(geometry, standing, UNDER_WORDS)
        if live.fallen_at and (fall := live.trail[live.fallen_at :]):
            framing.expect_fall(live.fallen_at, fall)
        return framing

    def _camera_on_result(self) -> Camera:
        """What is left, as large as fits under the result, and beside the score if that reaches down to it."""
        extent, near = Extent.of(self._painter.geometry, self._live.poses), Camera.on_toy(self.game.toy)
        camera, score = near.centring(extent, UNDER_RESULT), seat_box(len(self.game.players) - 1)
        if camera.on_stage(1j * extent.top).imag >= score.y + score.height:
            return camera
        x, y, width, height = UNDER_RESULT
        return near.centring(extent, Box(x + score.width, y, width - score.width, height))

    def _skip(self) -> None:
        self._last_camera = self._framing.camera(len(self._live.trail), self._live.poses)
        self.slow_at, self._arrived = None, 0.0

    def _again(self) -> None:
        if self._live.fallen_at:
            self._impacts.start_again()
            self.slow_at = max(self._live.fallen_at - BEFORE_S / SHOT_S, 0)
