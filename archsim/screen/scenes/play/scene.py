"""The scene in which a game is played."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

import numpy as np
import pygame

from archsim.errors import IllegalAction
from archsim.game.bots.simple import CarefulBot
from archsim.game.game import Game
from archsim.game.replay import without_last_move
from archsim.rules.actions import Action, Bump, Choose, Empty, NameColour, Place, Roll
from archsim.screen.draw import gauges, prompts
from archsim.screen.draw.camera import TABLE_Y
from archsim.screen.draw.painter import Painter
from archsim.screen.playback.live_game import LiveGame, in_background
from archsim.screen.scenes.play.hand import Hand
from archsim.screen.scenes.play.sidebar import BumpDialogue, may_bump, side_box
from archsim.screen.scenes.play.tray import CONTROLS, TOP, Tray
from archsim.screen.scenes.sitting import Routes, Sitting
from archsim.screen.ui import theme
from archsim.screen.ui.app import ARROWS, CONFIRM, App, Scene
from archsim.screen.ui.canvas import MIDDLE, Box, Canvas
from archsim.screen.ui.seats import draw_seats
from archsim.statics.forecast import shared_statics
from archsim.statics.thrust import Thrust
from archsim.toy.names import ARCH_RIVAL
from archsim.toy.plane import polygon
from archsim.toy.poses import Poses

NOTICE_S = 4.5


class Play(Scene):
    """Turns people's input into actions, and draws the live game."""

    def __init__(
        self,
        app: App,
        sitting: Sitting,
        routes: Routes,
        game: Game,
        save: Callable[[Game], None],
        when_over: Callable[["Play"], None],
    ) -> None:
        super().__init__(app)
        self.sitting, self.game = sitting, game
        self._routes, self._save, self._when_over = routes, save, when_over
        self._bumping: BumpDialogue | None = None
        self._hint: tuple[int, Future[Action]] | None = None
        self.names = prompts.shown_names(game.players)
        self.live = LiveGame(game, app.sounds, self._after_action)
        self.painter = Painter(game.toy)
        self.hand = Hand()
        self.cursor: int | None = None  # the compartment that Enter would choose
        self._tray = Tray(app, self.painter)
        self._statics = shared_statics(self.painter.geometry)
        self._empty_margin = max(self._statics.margin(self._statics.empty, 0.0), 1e-6)
        self._notice, self._notice_until = ("", theme.INK), 0.0
        self._thrust: tuple[Poses, Thrust] | None = None
        self._prepared_for = -1
        self._by_mouse = False
        self._dice = game.state.dice

    @property
    def notice(self) -> str:
        return self._notice[0] if self.app.clock_s < self._notice_until else ""

    def say(self, text: str, colour: theme.Colour = theme.WARN) -> None:
        self._notice, self._notice_until = (text, colour), self.app.clock_s + NOTICE_S

    def attempt(self, action: Action, held_at: complex | None = None) -> None:
        try:
            self._notice_until = 0
            self.live.act(action, held_at=held_at)
        except IllegalAction as error:
            self.say(str(error), theme.BAD)

    def update(self, seconds: float) -> None:
        self.live.update(seconds, bots_wait=self._bumping is not None)
        if self._hint and self._hint[1].done():
            self._show_hint(*self._hint)
        if self.game.outcome and not self.live.busy:
            self._when_over(self)
        elif self.live.awaits_person and self._prepared_for != len(self.game.steps):
            self._prepare()

    def close(self) -> None:
        self.live.complete()

    def key(self, key: int) -> bool:
        if self._bumping or not self.live.awaits_person or (key not in ARROWS and key not in CONFIRM):
            return False
        state = self.game.state
        self._by_mouse = False
        if cups := self.game.referee.compartments(state):
            index = cups.index(self.cursor) if self.cursor in cups else 0
            if key in CONFIRM:
                self._choose(cups[index])
            else:
                self.cursor = cups[(index + (1 if ARROWS[key] in (1, 1j) else -1)) % len(cups)]
        elif state.need == "place" and key in CONFIRM:
            self._release()
        elif state.need == "place":
            self.hand.nudge(complex(ARROWS[key]).conjugate())
        else:
            return False
        return True

    def pointer(self, event: pygame.event.Event) -> None:
        if self._bumping:
            return
        click = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        mouse, state = self.app.mouse, self.game.state
        cup = self.painter.cup_at(self.live.poses, mouse)
        self._by_mouse = True
        if not self.live.awaits_person or mouse.imag > TABLE_Y:
            if click == pygame.BUTTON_LEFT and cup is not None and state.decider is not None:
                waiting = "everything is at rest" if self.live.busy else f"{self.names[state.decider]} has moved"
                self.say(f"Wait until {waiting}.")
        elif state.need == "place":
            self.hand.position = self.painter.camera.in_world(mouse)
            if event.type == pygame.MOUSEWHEEL or click == pygame.BUTTON_RIGHT:
                self.hand.turn(getattr(event, "y", -3))
            elif click == pygame.BUTTON_LEFT:
                self._release()
        elif cup is not None and state.need in ("choose", "empty"):
            self.cursor = cup if cup in self.game.referee.compartments(state) else self.cursor
            if click == pygame.BUTTON_LEFT:
                self._choose(cup)
        elif cup is not None and click == pygame.BUTTON_LEFT:
            self.say("Roll first." if state.need == "roll" else "Name a colour with the buttons below.")

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(TABLE_Y)
        self._draw_panels(canvas)
        self._draw_buttons()
        self._draw_toy(canvas)
        self._draw_words(canvas)
        self._draw_tray(canvas)
        if self._bumping:
            self._bumping.draw(canvas)

    def _draw_buttons(self) -> None:
        game, sitting, button, live = self.game, self.sitting, self.app.button, self.live
        deciding = live.awaits_person and game.state.need != "roll"
        button(
            side_box(0),
            "Forces",
            lambda: setattr(sitting, "overlay", not sitting.overlay),
            pygame.K_f,
            on=sitting.overlay,
        )
        button(side_box(1), "Hint", self._ask_hint, pygame.K_h, enabled=deciding)
        button(side_box(2), "Bump", self._ask_bump, pygame.K_b, enabled=bool(may_bump(game) and not game.outcome))
        self.app.sound_button(side_box(3))
        button(side_box(4), "Menu", self._routes.menu, pygame.K_ESCAPE, enabled=not game.outcome)
        if len(game.players) == 1:
            possible = not live.busy and without_last_move(game.record()) is not None
            button(side_box(5), "Undo", lambda: self._routes.undo(game), pygame.K_u, enabled=possible)

    def _ask_hint(self) -> None:
        view = self.game.view().detached()
        self._hint = len(self.game.steps), in_background(lambda: CarefulBot().act(view))

    def _show_hint(self, asked_at: int, thought: Future[Action]) -> None:
        self._hint = None
        if asked_at != len(self.game.steps) or self.live.busy:
            return
        action, view = thought.result(), self.game.view()
        if isinstance(action, Place):
            self.hand.take_up(self.game, self.live.poses, action)
        elif isinstance(action, Choose | Empty):
            self.cursor = action.compartment
        self.say(prompts.hint(self.game.toy, action, view.at_own_risk, view.margin_g(action)), theme.GOOD)

    def _ask_bump(self) -> None:
        def done(bump: Bump | None) -> None:
            self._bumping = None
            if bump:
                self.attempt(bump)

        if self.live.busy:
            self.say("The table can be bumped only when everything is at rest.")
        else:
            self._bumping = BumpDialogue(self.app, self.game, self.names, done)

    def _draw_tray(self, canvas: Canvas) -> None:
        live, state = self.live, self.game.state
        asked = state.need if live.awaits_person else None
        if asked == "name_colour":
            self._tray.draw_colours(canvas, self.game, lambda colour: self.attempt(NameColour(colour)))
            return
        carried = live.carry.piece if live.carry else None
        self._tray.draw_pool(canvas, [p for p in state.pool if p != carried], self.hand, asked == "place")
        if asked == "roll":
            self.app.button(CONTROLS, "Roll", lambda: self.attempt(Roll()), primary=True, size=30)
        elif asked == "place":
            self._tray.draw_hand_controls(canvas, self.hand)
            self._draw_ghost(canvas)
        else:
            on_arch = sum(place >= 0 for place in state.where)
            canvas.panel(CONTROLS, theme.PANEL, 10)
            canvas.text(f"{prompts.pieces(on_arch)} on the arch", CONTROLS.centre, 22, theme.MUTED)
        self._draw_carry(canvas)

    def _after_action(self, game: Game) -> None:
        self._save(game)
        self._dice = game.steps[-1].dice or self._dice
        if len(game.steps) > 1 and (
            news := prompts.news(game.referee.rules, self.names, game.steps[-2].state, game.steps[-1])
        ):
            self.say(news)

    def _prepare(self) -> None:
        """Offer a sensible first answer, so that Enter alone always plays."""
        state, hand = self.game.state, self.hand
        self._prepared_for = len(self.game.steps)
        self.cursor = next(iter(self.game.referee.compartments(state)), None)
        if state.need == "place":
            kind = self._tray.kind_of(hand.piece)
            hand.piece = next((p for p in state.pool if self._tray.kind_of(p) == kind), state.pool[0])
            hand.hover(self.game, self.live.poses)
            if self._by_mouse and self.painter.cup_at(self.live.poses, self.app.mouse) == state.compartment:
                hand.position = self.painter.camera.in_world(self.app.mouse)

    def _choose(self, cup: int) -> None:
        self.attempt(Empty(cup) if self.game.state.removal else Choose(cup))

    def _release(self) -> None:
        place = self.hand.aim(self.game, self.live.poses).place
        self.attempt(place, self.painter.camera.on_stage(self.hand.position))

    def _draw_panels(self, canvas: Canvas) -> None:
        game, state, live = self.game, self.game.state, self.live
        shown = game.steps[-2].state if live.tumble_s > 0 else state
        notes = [self.sitting.score_of(game, seat) for seat in range(len(self.names))]
        marks = {shown.mover: theme.ACCENT}
        notes[shown.mover] = "to play"
        if shown.decider not in (None, shown.mover):
            marks[shown.decider or 0], notes[shown.decider or 0] = theme.RIVAL, "Arch Rival: decides"
            notes[shown.mover] = "at risk"
        draw_seats(canvas, self.names, notes, marks)
        # A lucky pass ends the turn at once, but its roll should still be seen.
        dice = state.dice or (self._dice if state.removal and self._dice and not self._dice.number else None)
        gauges.draw_dice(canvas, game.toy, gauges.DICE, dice, state.removal, live.tumble_s)

    def _draw_toy(self, canvas: Canvas) -> None:
        live, state, painter = self.live, self.game.state, self.painter
        poses, lit = live.poses, self.game.referee.compartments(state)
        if state.need == "place" and state.compartment is not None:
            lit = [state.compartment]
        if live.tumble_s > 0 or (live.moving and not live.carry):
            lit = []
        share, thrust = -math.inf, None
        if not self.game.collapse:
            if self._thrust is None or self._thrust[0] is not poses:
                self._thrust = poses, self._statics.thrust(self.game.world.loads(), math.radians(poses.tilt_deg))
            thrust = self._thrust[1]
            share = thrust.margin_g / self._empty_margin
        gauges.draw_tilt(canvas, gauges.GAUGE, poses.tilt_deg, math.degrees(painter.geometry.stop_angle), share)
        if live.carry:
            poses = replace(poses, pieces=poses.pieces.copy())
            poses.pieces[live.carry.piece] = np.nan
        painter.draw(canvas, poses, lit, 0.7 + 0.25 * math.sin(self.app.clock_s * 5))
        if thrust and self.sitting.overlay:
            gauges.draw_thrust(canvas, painter, poses, thrust, self._empty_margin)
        if live.awaits_person and self.cursor in lit and state.need != "place" and self.cursor is not None:
            colour = theme.RIVAL if state.colour == ARCH_RIVAL else theme.ACCENT
            gauges.point_at(canvas, painter, poses, self.cursor, colour)

    def _draw_words(self, canvas: Canvas) -> None:
        live, state = self.live, self.game.state
        rival = state.decider not in (None, state.mover) and not live.busy
        if live.tumble_s > 0:
            line = f"{self.names[self.game.steps[-2].state.mover]} rolls…"
        else:
            line = prompts.instruction(self.game.toy, self.names, state)
        if rival:
            canvas.panel(Box(16, 8, 1248, 42), theme.RIVAL, 21)
        canvas.text(line, MIDDLE + 29j, 26, theme.DARK if rival else theme.INK, True)
        text, colour = prompts.advice(state) if live.awaits_person else "", theme.MUTED
        if self.notice and live.tumble_s <= 0:
            text, colour = self._notice
        elif live.awaits_person and state.need == "place":
            refusal = self.hand.aim(self.game, live.poses).refusal
            text, colour = (refusal, theme.BAD) if refusal else (text, colour)
        canvas.text(text, MIDDLE + 66j, 17, colour)
        canvas.text(self.sitting.autosaves.trouble, MIDDLE + 610j, 14, theme.INK)

    def _draw_ghost(self, canvas: Canvas) -> None:
        hand, painter = self.hand, self.painter
        aim, at = hand.aim(self.game, self.live.poses), painter.camera.on_stage(hand.position)
        outline = (painter.geometry.shapes[hand.piece].outline * np.exp(1j * math.radians(hand.angle_deg))).conj()
        outline = np.append(outline, outline[0]) * painter.camera.zoom
        if aim.landing is not None:
            landing = painter.camera.on_stage(aim.landing)
            painter.piece(canvas, hand.piece, landing, hand.angle_deg, 0.35)
            canvas.stroke(landing + outline, theme.GOOD, 1.6)
        painter.piece(canvas, hand.piece, at, hand.angle_deg, 0.4 if aim.refusal else 0.95)
        if aim.refusal:
            canvas.stroke(at + outline, theme.BAD, 2)
            for slash in (6 + 6j, 6 - 6j):
                canvas.stroke(at + 24 - 20j + polygon(-slash, slash), theme.BAD, 3)

    def _draw_carry(self, canvas: Canvas) -> None:
        if not (carry := self.live.carry):
            return
        x, y, angle = self.live.poses.pieces[carry.piece].tolist()
        end, share = self.painter.camera.on_stage(complex(x, y)), carry.share**2 * (3 - 2 * carry.share)
        if carry.start is None:
            start = complex(self._tray.slot(self._tray.kind_of(carry.piece)).centre.real, TOP + 34)
            over = self.painter.cup_point(self.live.poses, self.game.state.compartment or 0, 3.2)
            at = (1 - share) ** 2 * start + 2 * share * (1 - share) * over + share**2 * end
        else:
            at = carry.start + (end - carry.start) * share
        self.painter.piece(canvas, carry.piece, at, angle)
