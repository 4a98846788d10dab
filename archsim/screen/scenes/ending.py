"""After the fall: the same again in slow motion, then the loser, the score and a rematch."""

import pygame

from archsim.screen.draw import gauges, prompts
from archsim.screen.draw.camera import TABLE_Y
from archsim.screen.draw.painter import Painter
from archsim.screen.playback.clip import SHOT_S
from archsim.screen.playback.live_game import LiveGame
from archsim.screen.scenes.sitting import Routes, Sitting
from archsim.screen.ui import theme
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.seats import draw_seats

SLOW = 0.2
BEFORE_S, AFTER_S, MARKED_S = 0.7, 0.45, 0.1  # about the moment at which the fall was certain


class Ending(Scene):
    """Shows how a game ended."""

    def __init__(self, app: App, sitting: Sitting, routes: Routes, live: LiveGame, painter: Painter) -> None:
        super().__init__(app)
        self._sitting, self._routes, self._live, self._painter = sitting, routes, live, painter
        self.game = live.game
        self._record = self.game.record()
        self._names = prompts.shown_names(self.game.players)
        self.slow_at: float | None = None  # the place in the trail, while the slow motion runs
        self._again()

    def update(self, seconds: float) -> None:
        live = self._live
        if self.slow_at is not None:
            self.slow_at += seconds * SLOW / SHOT_S
            if self.slow_at >= min(live.fallen_at + AFTER_S / SHOT_S, len(live.trail)):
                self.slow_at = None

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(TABLE_Y)
        why = prompts.explanation(self._record)
        if self.slow_at is None or not self.game.collapse:
            self._draw_result(canvas, why)
            return
        live = self._live
        poses = live.trail[int(self.slow_at)]
        self._painter.draw(canvas, poses)
        if self.slow_at < live.fallen_at + MARKED_S / SHOT_S:
            gauges.mark_joint(canvas, self._painter, poses, self.game.collapse.joint)
        canvas.text("Again, in slow motion", MIDDLE + 29j, 26, theme.ACCENT, True)
        canvas.text(why, MIDDLE + 66j, 20)
        self.app.button(
            Box(540, 642, 200, 46), "Skip", lambda: setattr(self, "slow_at", None), pygame.K_ESCAPE, primary=True
        )

    def _draw_result(self, canvas: Canvas, why: str) -> None:
        game, routes, button = self.game, self._routes, self.app.button
        loser, seats = game.outcome and game.outcome.loser, len(game.players)
        self._painter.draw(canvas, self._live.poses)
        if seats > 1:
            canvas.text("Score", 28 + 68j, 18, theme.MUTED, True, align=0)
            notes = [self._sitting.score_of(game, seat) for seat in range(seats)]
            draw_seats(canvas, self._names, notes, {} if loser is None else {loser: theme.BAD})
        canvas.panel(Box(260, 60, 760, 232), theme.PANEL, 18)
        canvas.paragraph(prompts.headline(self._names, game.state), Box(280, 76, 720, 72), 38, bold=True)
        canvas.paragraph(why, Box(300, 146, 680, 70), 20)
        stood = f"It took {prompts.pieces(game.state.pieces_placed)}."
        if seats == 1:
            stood += f" Your best is {self._sitting.best}."
        elif loser is not None:
            stood += f" {self._names[1 - loser]} wins!" if seats == 2 else " Everyone else wins!"
        canvas.text(stood, MIDDLE + 250j, 22, theme.ACCENT, True, width=720)
        if self._sitting.autosaves.trouble:
            canvas.text(self._sitting.autosaves.trouble, MIDDLE + 30j, 16, theme.BAD)
        button(Box(490, 630, 300, 70), "Rematch", routes.rematch, primary=True, size=26)
        button(Box(70, 642, 190, 46), "Slow motion", self._again, pygame.K_s, enabled=self._live.fallen_at > 0)
        button(Box(276, 642, 190, 46), "Watch the replay", lambda: routes.watch(self._record), pygame.K_w)
        button(Box(814, 642, 190, 46), "Menu", routes.menu, pygame.K_ESCAPE)
        if seats == 1 and game.collapse and len(game.steps) > 1:
            button(Box(1020, 642, 190, 46), "Undo", lambda: routes.undo(game), pygame.K_u)

    def _again(self) -> None:
        if self._live.fallen_at:
            self.slow_at = max(self._live.fallen_at - BEFORE_S / SHOT_S, 0)
