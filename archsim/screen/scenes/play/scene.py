"""The scene in which a game is played."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y
from archsim.render.art.close_up import CloseUp
from archsim.render.art.dice import draw_dice
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import MIDDLE, CachedLayer, Canvas
from archsim.rules.actions import Bump
from archsim.screen.scenes.play import layout, panels
from archsim.screen.scenes.play.bump import BumpDialogue
from archsim.screen.scenes.play.challenge_overlay import draw_challenge
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.guide_overlay import GuideOverlay
from archsim.screen.scenes.play.hand_input import TURN_KEYS
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.scenes.play.tray import Tray
from archsim.screen.scenes.play.views import Views
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import ARROWS, CONFIRM, Scene
from archsim.table.intents import AskHint, Undo
from archsim.table.moment import ChallengeCard, GuideCard, Moment
from archsim.table.table import Table

RIPPLE_S = 0.4


class PlayScene(Scene):
    """Shows one game of a table: input goes to it as intents, and its moments are drawn."""

    def __init__(self, routes: Routes, table: Table, when_over: Callable[[Painter], None]) -> None:
        super().__init__(app := routes.app)
        self._routes, self.table, self.game, self._when_over = routes, table, table.game, when_over
        toy, self._still = table.game.toy, app.memory.now.reduced_motion
        self.painter, self.close_up = Painter(toy, layout.arch_camera(toy)), CloseUp(toy, layout.CLOSE_UP)
        self.seat = SharedSeat(table)
        self.controls = Controls(app, self.seat, self.painter, self.close_up)
        self._tray = Tray(app, self.painter, self.seat, self.controls)
        self._views = Views(self.seat.moment, self.painter, self.close_up, self._still)
        self._guide = GuideOverlay(routes, self.painter, self.close_up, self._tray)
        self._bumping: BumpDialogue | None = None
        self._refused_click = 0j, -math.inf  # where, and when
        self._still_dice = CachedLayer(layout.DICE)
        table.pool_point = self._tray.point_of

    @property
    def moment(self) -> Moment:
        return self.seat.moment

    def update(self, seconds: float) -> None:
        if self.controls.by_hand:
            self.controls.hand.follow_keys(seconds)
        for event in self.table.advance(seconds, bots_wait=self._bumping is not None):
            self.app.sounds.play_event(event)
            if event.kind == "time_up":
                self._bumping = None
        if self.table.game is not self.game:
            self._routes.show_table()
            return
        self.seat.look()
        if self.moment.verdict:
            self._when_over(self.painter)
        else:
            self._views.update(self.moment, seconds)

    def close(self) -> None:
        self.table.leave()

    def repeats(self, key: int) -> bool:
        """A real hand follows held keys by itself."""
        if self.moment.holding or self.moment.waiting:
            return key == pygame.K_TAB
        return key in TURN_KEYS or super().repeats(key)

    def key(self, key: int) -> bool:
        if self._bumping:
            return False
        if not (self.moment.ready or self.moment.holding) and (key in CONFIRM or key in ARROWS):
            if key in CONFIRM:
                self.seat.say_wait()
            return True
        return self.controls.key(key)

    def pointer(self, event: pygame.event.Event) -> None:
        if self._bumping:
            return
        if self.moment.ready or self.moment.holding:
            self.controls.pointer(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._refused_click = self.app.mouse, self.app.clock_s
            self.seat.say_wait()

    def pointer_lost(self) -> None:
        self.controls.hand.lose_pointer()

    def draw(self, canvas: Canvas) -> None:
        moment = self.moment
        canvas.backdrop(TABLE_Y)
        if not moment.fallen:
            self._draw_panels(canvas, moment)
            self._draw_tools(moment)
            self._tray.draw(canvas, moment)
        self._views.draw(canvas, moment, self._routes.forces_shown)
        self._draw_words(canvas, moment)
        at, when = self._refused_click
        if (age := (self.app.clock_s - when) / RIPPLE_S) < 1:
            canvas.disc(at, 10 + 3 * round(6 * age), theme.WARN, 3)
        if moment.clock:
            panels.draw_clock(canvas, moment.clock)
        if isinstance(moment.card, ChallengeCard):
            draw_challenge(canvas, self._routes, self.seat, self.painter, moment.card)
        elif isinstance(moment.card, GuideCard) and not (moment.fallen or moment.verdict):
            self._guide.draw(canvas, moment, moment.card)
        if self._bumping:
            self._bumping.draw(canvas)

    def _leave(self) -> None:
        self.close()
        self._routes.way_out().go()

    def _ask_bump(self) -> None:
        def done(bump: Bump | None) -> None:
            self._bumping = None
            if bump:
                self.seat.send(bump, bump.seat)

        if self.moment.busy:
            self.seat.say("The table can be bumped only when everything is at rest.")
        else:
            self._bumping = BumpDialogue(self.app, self.moment, done)

    def _draw_panels(self, canvas: Canvas, moment: Moment) -> None:
        panels.draw_seats(canvas, moment.names, moment.scores, moment.turn_shown)
        panels.draw_misses(canvas, moment.state.misses, moment.misses_allowed)
        removal, toy = moment.state.removal, self.painter.toy
        shown = (None, removal, 0.0) if moment.tumble_s and self._still else (moment.dice, removal, moment.tumble_s)
        self._still_dice.draw(canvas, shown, lambda: draw_dice(canvas, toy, layout.DICE, *shown))
        outlook = moment.ready.outlook if moment.ready else None
        stop_deg, coming = math.degrees(self.painter.geometry.stop_angle), outlook.rest_deg if outlook else None
        gauges.draw_tilt(canvas, layout.GAUGE, moment.poses.tilt_deg, stop_deg, moment.strain.share, coming)

    def _draw_tools(self, moment: Moment) -> None:
        routes, mode, sounds, left = self._routes, self.table.mode, self.app.sounds, moment.hints_left
        forces = routes.forces_shown
        # Label, action, key, whether it is on, and whether it can be used.
        tools: list[tuple[str, Callable[[], object], int, bool, bool]] = [
            ("Forces", partial(setattr, routes, "forces_shown", not forces), pygame.K_f, forces, True)
        ]
        if mode.hints != 0:
            label = "Hint" if left is None else f"Hint ×{left}"
            tools.append((label, partial(self.seat.send, AskHint()), pygame.K_h, False, AskHint in moment.may))
        if mode.may_bump:
            tools.append(("Bump", self._ask_bump, pygame.K_b, False, bool(moment.bumpers)))
        if mode.may_undo:
            tools.append(("Undo", partial(routes.go_on, Undo()), pygame.K_u, False, Undo in moment.may))
        tools.append(("Mute", sounds.toggle, pygame.K_m, sounds.muted, True))
        tools.append((routes.way_out().label, self._leave, pygame.K_ESCAPE, False, not moment.state.outcome))
        pitch = (layout.TOOLS.width + 3) / len(tools)
        for index, (label, press, key, on, enabled) in enumerate(tools):
            box = layout.TOOLS._replace(x=layout.TOOLS.x + index * pitch, width=pitch - 3)
            self.app.button(box, label, press, key, on=on, enabled=enabled, size=14)

    def _draw_words(self, canvas: Canvas, moment: Moment) -> None:
        prompt, trouble = moment.prompt, self.table.mode.settings.autosaves.trouble
        if prompt.by_rival:
            canvas.panel(Box(16, 8, 1248, 42), theme.RIVAL, 21)
        canvas.text(prompt.line, MIDDLE + 29j, 26, theme.DARK if prompt.by_rival else theme.INK, True)
        canvas.text(prompt.remark.text, MIDDLE + 66j, 17, theme.TONES[prompt.remark.tone])
        canvas.text(trouble, layout.ARCH.centre.real + 610j, 14, theme.INK, width=760)
