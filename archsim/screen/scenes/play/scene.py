"""The scene in which a game is played."""

import math
from collections.abc import Callable

import pygame

from archsim.base.names import is_bot
from archsim.game.danger import Outlook
from archsim.game.game import Game
from archsim.game.replay import without_last_move
from archsim.render.art import gauges
from archsim.render.art.camera import TABLE_Y
from archsim.render.art.close_up import CloseUp
from archsim.render.art.painter import Painter
from archsim.render.paint import theme
from archsim.render.paint.canvas import MIDDLE, Box, CachedLayer, Canvas
from archsim.rules.actions import Action, Bump, NameColour, Place, Roll
from archsim.screen.scenes.mode import Mode
from archsim.screen.scenes.play import layout, panels, words
from archsim.screen.scenes.play.bump import BumpDialogue, may_bump
from archsim.screen.scenes.play.clock import MoveClock, move_in
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.real_hand import TURN_KEYS
from archsim.screen.scenes.play.tray import Tray
from archsim.screen.scenes.play.views import Views, aim_colour
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.ui.app import ARROWS, CONFIRM, App, Scene
from archsim.table import prompts
from archsim.table.live_game import LiveGame

NOTICE_S = 4.5
RIPPLE_S = 0.4
WAITING = "Wait until"


class PlayScene(Scene):
    """Passes people's input to the controls, and draws the live game."""

    def __init__(
        self,
        app: App,
        sitting: TableSettings,
        routes: Routes,
        mode: Mode,
        game: Game,
        save: Callable[[Game], None],
        when_over: Callable[["PlayScene"], None],
    ) -> None:
        super().__init__(app)
        self.sitting, self.mode, self.game = sitting, mode, game
        self._routes, self._save, self._when_over = routes, save, when_over
        self.names = prompts.shown_names(game.players)
        self.painter, self.close_up = (
            Painter(game.toy, layout.arch_camera(game.toy)),
            CloseUp(game.toy, layout.CLOSE_UP),
        )
        self._tray = Tray(app, self.painter)
        self.live = LiveGame(game, app.sounds, self._after_action, self._tray.point_of)
        self.controls = Controls(app, self.live, self.painter, self.close_up, sitting.steady, self.say)
        self._views = Views(self.live, self.painter, self.close_up, self.controls, app.memory.now.reduced_motion)
        self.clock = MoveClock(self.live, app.sounds, mode.clock_s) if mode.clock_s else None
        self._hinted_move: object = None  # the last for which a hint was paid
        self._bumping: BumpDialogue | None = None
        self._notice, self._notice_until = ("", theme.INK), 0.0
        self._refused_click = 0j, -math.inf  # where, and when
        self._dice, self._still = game.state.dice, app.memory.now.reduced_motion
        self._still_dice, self._still_pool = CachedLayer(layout.DICE), CachedLayer(layout.POOL)

    @property
    def notice(self) -> str:
        return self._notice[0] if self.app.clock_s < self._notice_until else ""

    def say(self, text: str, colour: theme.Colour = theme.WARN) -> None:
        self._notice, self._notice_until = (text, colour), self.app.clock_s + NOTICE_S

    def attempt(self, action: Action) -> None:
        self.controls.attempt(action)

    def update(self, seconds: float) -> None:
        self.controls.update(seconds)
        pace = self.app.memory.now.bot_speed if self._is_bots_move() else 1.0
        self.live.update(pace * seconds, bots_wait=self._bumping is not None or self.mode.is_over(self.game))
        if self.mode.is_over(self.game) and not self.live.busy:
            self._when_over(self)
            return
        if self.clock and self.clock.update(seconds):
            self._bumping = None
            self.say("Time is up!", theme.BAD)
        self.mode.update(self, seconds)
        self.controls.update(0)  # a turn that has just come is ready before it is drawn
        self._views.update(seconds)
        if self.live.awaits_person and self.notice.startswith(WAITING):
            self.say("")

    def close(self) -> None:
        self.live.complete()

    def repeats(self, key: int) -> bool:
        """A real hand follows held keys by itself."""
        if self.live.steering or (self.game.state.need == "place" and self.controls.by_hand):
            return key == pygame.K_TAB
        return key in TURN_KEYS or super().repeats(key)

    def key(self, key: int) -> bool:
        if self._bumping:
            return False
        if not (self.live.awaits_person or self.live.steering) and (key in CONFIRM or key in ARROWS):
            if key in CONFIRM:
                self._say_wait()
            return True
        return self.controls.key(key)

    def pointer(self, event: pygame.event.Event) -> None:
        if self._bumping:
            return
        if self.live.awaits_person or self.live.steering:
            self.controls.pointer(event)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._refused_click = self.app.mouse, self.app.clock_s
            self._say_wait()

    def pointer_lost(self) -> None:
        self.controls.real.lose_pointer()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop(TABLE_Y)
        outlook = self.controls.outlook()
        if not self.game.collapse:
            self._draw_panels(canvas, outlook)
            self._draw_tools()
            self._draw_tray(canvas)
        self._views.draw(canvas, outlook, self.sitting.overlay)
        self._draw_words(canvas, outlook)
        at, when = self._refused_click
        if (age := (self.app.clock_s - when) / RIPPLE_S) < 1:
            canvas.disc(at, 10 + 3 * round(6 * age), theme.WARN, 3)
        if self.clock:
            self.clock.draw(canvas)
        self.mode.draw(self, canvas)
        if self._bumping:
            self._bumping.draw(canvas)

    def _is_bots_move(self) -> bool:
        seat = self.game.state.decider
        return seat is not None and is_bot(self.game.player(seat))

    def _hints_left(self) -> int | None:
        """For the seat that must decide; while that is a bot's, for the first person."""
        if self.mode.hints is None:
            return None
        people = [seat for seat, name in enumerate(self.game.players) if not is_bot(name)] or [0]
        seat = self.game.state.decider if self.game.state.decider in people else people[0]
        return self.mode.hints - self.mode.hints_used[seat or 0]

    def _ask_hint(self) -> None:
        """Asking again before the move costs nothing."""
        if (move := move_in(self.game.state)) != self._hinted_move:
            self._hinted_move = move
            self.mode.hints_used[self.game.state.decider or 0] += 1
            self._routes.keep_standing(self.game)
        self.controls.ask_hint()

    def _leave(self) -> None:
        self.close()
        self.mode.leave.go()

    def _say_wait(self) -> None:
        if (seat := self.game.state.decider) is not None:
            self.say(f"{WAITING} {'everything is at rest' if self.live.busy else f'{self.names[seat]} has moved'}.")

    def _after_action(self, game: Game) -> None:
        self._save(game)
        self._dice = game.steps[-1].dice or self._dice
        if len(game.steps) > 1 and (news := words.news(game.referee, self.names, game.steps[-2].state, game.steps[-1])):
            self.say(news)

    def _ask_bump(self) -> None:
        def done(bump: Bump | None) -> None:
            self._bumping = None
            if bump:
                self.attempt(bump)

        if self.live.busy:
            self.say("The table can be bumped only when everything is at rest.")
        else:
            self._bumping = BumpDialogue(self.app, self.game, self.names, done)

    def _draw_panels(self, canvas: Canvas, outlook: Outlook | None) -> None:
        game, state, live = self.game, self.game.state, self.live
        scores = [self.mode.score_of(game, seat) for seat in range(len(self.names))]
        panels.draw_seats(canvas, self.names, scores, game.steps[-2].state if live.tumble_s > 0 else state)
        panels.draw_misses(canvas, game.referee, state)
        # A lucky pass ends the turn at once, but its roll should still be seen.
        dice = state.dice or (self._dice if state.removal and self._dice and not self._dice.number else None)
        shown = (
            (None, state.removal, 0.0) if live.tumble_s > 0 and self._still else (dice, state.removal, live.tumble_s)
        )
        self._still_dice.draw(canvas, shown, lambda: gauges.draw_dice(canvas, game.toy, layout.DICE, *shown))
        stop_deg, coming = math.degrees(self.painter.geometry.stop_angle), outlook.rest_deg if outlook else None
        gauges.draw_tilt(canvas, layout.GAUGE, live.poses.tilt_deg, stop_deg, self._views.reading.share, coming)

    def _draw_tools(self) -> None:
        game, sitting, live, sounds = self.game, self.sitting, self.live, self.app.sounds
        mode, left = self.mode, self._hints_left()
        # Label, action, key, whether it is on, and whether it can be used.
        tools: list[tuple[str, Callable[[], object], int, bool, bool]] = [
            ("Forces", lambda: setattr(sitting, "overlay", not sitting.overlay), pygame.K_f, sitting.overlay, True)
        ]
        if mode.hints != 0:
            possible = live.awaits_person and game.state.need != "roll"
            possible &= left != 0 or self._hinted_move == move_in(game.state)
            tools.append(("Hint" if left is None else f"Hint ×{left}", self._ask_hint, pygame.K_h, False, possible))
        if mode.may_bump:
            possible = bool(may_bump(game)) and not (game.outcome or live.steering)
            tools.append(("Bump", self._ask_bump, pygame.K_b, False, possible))
        if mode.may_undo:
            possible = not live.busy and without_last_move(game.record()) is not None
            tools.append(("Undo", lambda: self._routes.undo(game), pygame.K_u, False, possible))
        tools.append(("Mute", sounds.toggle, pygame.K_m, sounds.muted, True))
        tools.append((mode.leave.label, self._leave, pygame.K_ESCAPE, False, not game.outcome))
        pitch = (layout.TOOLS.width + 3) / len(tools)
        for index, (label, press, key, on, enabled) in enumerate(tools):
            box = layout.TOOLS._replace(x=layout.TOOLS.x + index * pitch, width=pitch - 3)
            self.app.button(box, label, press, key, on=on, enabled=enabled, size=14)

    def _draw_tray(self, canvas: Canvas) -> None:
        live, state, controls, tray = self.live, self.game.state, self.controls, self._tray
        asked = state.need if live.awaits_person else None
        if asked == "name_colour":
            hovered = tray.draw_colours(canvas, self.game, lambda colour: self.attempt(NameColour(colour)))
            controls.hovered = None if hovered is None else NameColour(hovered)
            return
        in_play = live.poses.grip.piece if live.poses.grip else live.piece_in_play
        pool = [piece for piece in state.pool if piece != in_play]
        if asked == "place":
            piece = tray.draw_pool(canvas, pool, controls.piece, controls.pick)
            controls.hovered = None if piece in (None, controls.piece) else Place(piece)
        else:
            shown = pool, controls.piece
            self._still_pool.draw(canvas, shown, lambda: tray.draw_pool(canvas, *shown, None))
        if asked == "roll":
            self.app.button(layout.CONTROLS, "Roll", lambda: self.attempt(Roll()), primary=True, size=30)
        elif live.steering:
            tray.draw_holding_legend(canvas, live.steering.lifting)
        elif asked in ("place", "empty"):
            tray.draw_hand_controls(canvas, self.game, controls)
        else:
            on_arch = sum(place >= 0 for place in state.where)
            canvas.panel(layout.CONTROLS, theme.PANEL, 10)
            canvas.text(f"{prompts.pieces(on_arch)} on the arch", layout.CONTROLS.centre, 22, theme.MUTED)

    def _draw_words(self, canvas: Canvas, outlook: Outlook | None) -> None:
        live, state = self.live, self.game.state
        rival = state.decider not in (None, state.mover) and not live.busy
        if live.tumble_s > 0:
            line = f"{self.names[self.game.steps[-2].state.mover]} rolls…"
        else:
            line = self.mode.instruction(self) or words.instruction(self.game.toy, self.names, state)
        if rival:
            canvas.panel(Box(16, 8, 1248, 42), theme.RIVAL, 21)
        canvas.text(line, MIDDLE + 29j, 26, theme.DARK if rival else theme.INK, True)
        text, colour = self._second_line(outlook)
        canvas.text(text, MIDDLE + 66j, 17, colour)
        canvas.text(self.sitting.autosaves.trouble, layout.ARCH.centre.real + 610j, 14, theme.INK, width=760)

    def _second_line(self, outlook: Outlook | None) -> tuple[str, theme.Colour]:
        live, state, controls = self.live, self.game.state, self.controls
        if self.game.collapse:
            return "", theme.INK
        if self.notice and live.tumble_s <= 0:
            return self._notice
        if live.steering:
            return self.mode.advice(self) or words.holding_advice(live.steering.lifting), theme.MUTED
        if not live.awaits_person:
            return self.mode.advice(self) or "", theme.MUTED
        aiming = state.need == "place" and not controls.by_hand
        if aiming and (refusal := controls.steady.aim().refusal):
            return refusal, theme.BAD
        if aiming and aim_colour(controls.steady.fate(), outlook) == theme.BAD:
            return "Let go like this, the piece will not stay in the compartment.", theme.BAD
        if outlook and outlook.warn:
            return words.warning(state, outlook, controls.by_hand), theme.BAD
        if controls.hinted:
            return "The hint is lined up: click or press Enter. Pick or turn a piece to aim for yourself.", theme.MUTED
        return self.mode.advice(self) or words.advice(state, controls.by_hand), theme.MUTED
