"""The scene in which a game is played."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from archsim.game.players import PRACTICE_HELPER
from archsim.render.art.dice import draw_dice
from archsim.render.art.painter import Painter
from archsim.render.paint.canvas import Canvas
from archsim.rules.actions import Bump
from archsim.screen.scenes.building import Building
from archsim.screen.scenes.hosting.company import ask_to_close, faces_of
from archsim.screen.scenes.how_to_play import how_to_play
from archsim.screen.scenes.play import captions, scoreboard
from archsim.screen.scenes.play.camera_rig import CameraRig
from archsim.screen.scenes.play.challenge_overlay import draw_challenge
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.guide_overlay import draw_guide_card, draw_guide_marks
from archsim.screen.scenes.play.hand_input import TURN_KEYS
from archsim.screen.scenes.play.layout import Layout, lay_out
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.scenes.play.table_menu import BumpDialogue, draw_menu, draw_menu_button
from archsim.screen.scenes.play.tools import Tool, draw_tools, main_offer, tools_of
from archsim.screen.scenes.play.toy_view import ToyView, over_mouth
from archsim.screen.scenes.play.tray import Tray
from archsim.screen.scenes.play.tremor import Tremor
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import CONFIRM, Scene
from archsim.screen.ui.gamepad import Rumble
from archsim.screen.ui.keyboard import ARROWS
from archsim.table.moment import ChallengeCard, GuideCard, Moment, Remark
from archsim.table.table import Table
from archsim.toy.geometry import geometry_of
from archsim.toy.spec.colours import ARCH_RIVAL

FALL_SHOWN_S = 0.8  # The ending shows all of it, in slow motion.


class PlayScene(Scene):
    """Shows one game of a table: input goes to it as intents, and its moments are drawn."""

    def __init__(self, routes: Routes, table: Table, when_over: Callable[[Painter], None]) -> None:
        super().__init__(app := routes.app)
        self._routes, self.table, self.game, self._when_over = routes, table, table.game, when_over
        toy, self._still = table.game.toy, app.memory.now.reduced_motion
        self.seat, self._hosting = SharedSeat(table, lambda: app.clock_s), routes.hosting
        self._players = (*self.game.players, PRACTICE_HELPER)[: len(self.moment.names)]
        self.rig = CameraRig(geometry_of(toy), self.moment, self.layout, self._still)
        if isinstance(app.scene, Building | PlayScene):
            self.rig.come_from(app.scene.painter.camera)
        self.painter: Painter = Painter(toy, self.rig.camera)
        self.controls = Controls(app, self.seat, self.painter, self.rig)
        self.tray = Tray(app, toy, self.seat, self.controls)
        self._view = ToyView(self.painter, self.rig, self.controls)
        self._dialogue: Callable[[Canvas], None] | None = None
        self._tremor, self._fallen_s = Tremor(), 0.0
        self._prepared_for: object = None
        self._last_cup = toy.arch.blocks // 2
        self._rival_s = self._praised_s = -math.inf  # when each was last called out, on the window's clock
        table.pool_point = lambda piece: self.rig.camera.in_world(self.tray.slot(self.layout.tray, piece).centre)

    @property
    def moment(self) -> Moment:
        return self.seat.moment

    @property
    def layout(self) -> Layout:
        return lay_out(self.app.canvas.box, len(self._players), isinstance(self.moment.card, ChallengeCard))

    @property
    def captures_pointer(self) -> bool:
        return self.controls.hand.has_pointer

    @property
    def steers(self) -> bool:
        return self.controls.steering and not self._dialogue

    @property
    def rumble(self) -> Rumble:
        return Rumble() if self._dialogue else self._tremor.rumble

    def update(self, seconds: float) -> None:
        if not self._dialogue:
            self.controls.follow(seconds)
        was_tumbling = self.moment.tumble_s > 0
        if self._hosting:
            events = self._hosting.tick(seconds)
        else:
            events = self.table.advance(seconds, bots_wait=self._dialogue is not None)
        for event in events:
            self.app.sounds.play_event(event)
            if event.kind == "time_up" and self.moment.seat == self.moment.state.decider:
                self._dialogue = None
            elif event.kind == "praise":
                self._praised_s = self.app.clock_s
        if self.table.game is not self.game:
            self._routes.show_table()
            return
        self._cut_fall_short(seconds)
        self.seat.look()
        moment = self.moment
        self._tremor.follow(moment, events, seconds)
        if was_tumbling and not moment.tumble_s and moment.dice and moment.dice.colour == ARCH_RIVAL:
            self._rival_s = self.app.clock_s
        if moment.busy and moment.cup_in_play is not None:
            self._last_cup = moment.cup_in_play
        self.rig.fit(self.layout)
        self.rig.follow(moment, self.controls.entered, seconds)
        self.painter.camera = self.rig.camera
        if moment.verdict:
            self._when_over(self.painter)

    def _cut_fall_short(self, seconds: float) -> None:
        """With reduced motion there is no slow motion, so the fall is seen to its end here. So it is with guests."""
        if self.game.collapse and self.table.mode.is_over(self.game) and not (self._still or self._hosting):
            self._fallen_s += seconds
            while self._fallen_s >= FALL_SHOWN_S and self.table.live.busy:
                self.table.advance(1.0)

    def close(self) -> None:
        """A hosted table is left by its doorway, which makes no move for a guest."""
        if not self._hosting:
            self.table.leave()

    def repeats(self, key: int) -> bool:
        """A real hand follows held keys by itself."""
        if self.moment.holding and not self._dialogue:
            return False
        return (key in TURN_KEYS and self.controls.task == "aim") or super().repeats(key)

    def key(self, key: int) -> bool:
        if key == pygame.K_MENU:
            self._show(None) if self._dialogue else self._open_menu()
            return True
        if self._dialogue or (main_offer(self.moment) and (key in CONFIRM or key in ARROWS)):
            return False
        if self.controls.key(key):
            return True
        tool = next((tool for tool in (*self._tools(), *self._menu_tools()) if tool.key == key and tool.enabled), None)
        if tool:
            tool.press()
        return tool is not None

    def pointer(self, event: pygame.event.Event) -> None:
        over_tray = self.layout.tray.holds(self.app.mouse) and self.controls.task in ("take", "aim")
        if not self._dialogue and (event.type == pygame.MOUSEWHEEL or not over_tray):
            self.controls.pointer(event)

    def pointer_lost(self) -> None:
        self.controls.hand.free_pointer()

    def draw(self, canvas: Canvas) -> None:
        moment, layout, pulse_s = self.moment, self.layout, 0.0 if self._still else self.app.clock_s
        gathering, seats = self._hosting.gathering if self._hosting else None, []
        moment = self._hosting.annotated(moment) if self._hosting else moment
        self.rig.fit(layout)
        if self._prepared_for != (layout, canvas.scale):
            self._prepared_for = layout, canvas.scale
            self.painter.camera, close = self.rig.extremes(moment)
            self.painter.prepare(canvas, max(close.zoom, self.painter.camera.zoom))
        self.painter.camera = self.rig.camera
        self._view.draw(canvas, layout, moment, self._routes.forces_shown, pulse_s)
        if isinstance(moment.card, ChallengeCard):
            draw_challenge(canvas, layout, self.painter, moment, moment.card)
        else:
            watched = self.painter.cup_point(moment.poses, self._last_cup, 1)
            faces = faces_of(gathering) if gathering else self._players
            seats = scoreboard.draw_seats(canvas, layout, moment, faces, watched, pulse_s)
        if not moment.fallen:
            self._draw_table_edge(canvas, layout, moment)
        if isinstance(moment.card, GuideCard) and not moment.fallen:
            draw_guide_marks(canvas, layout, self.painter, self.tray, moment, moment.card, pulse_s)
        if offer := main_offer(moment):
            go_on = partial(self._routes.go_on, offer.intent)
            self.app.button(layout.action, offer.label, go_on, primary=True, size=24)
        if not (moment.holding or moment.verdict):
            draw_tools(self.app, canvas, layout, self.controls, self._tools())
        self._draw_words(canvas, layout, moment)
        if gathering:
            scoreboard.draw_guests(canvas, layout, gathering, seats)
        draw_menu_button(self.app, layout.menu, self._open_menu)
        if self._dialogue:
            self._dialogue(canvas)

    def _draw_table_edge(self, canvas: Canvas, layout: Layout, moment: Moment) -> None:
        if not isinstance(moment.card, ChallengeCard):
            dice, tumble_s = (None, 0.0) if moment.tumble_s and self._still else (moment.dice, moment.tumble_s)
            draw_dice(canvas, self.game.toy, layout.dice, dice, moment.state.removal, tumble_s)
            if self.controls.task == "roll":
                self.app.hotspot(layout.dice, "Dice", self.controls.go_on)
        self.tray.draw(canvas, layout.tray, moment)
        scoreboard.draw_status(canvas, layout, moment)

    def _draw_words(self, canvas: Canvas, layout: Layout, moment: Moment) -> None:
        captions.draw_prompt(canvas, layout.prompt, moment)
        remark, card, now_s = moment.prompt.remark, moment.card, self.app.clock_s
        if trouble := self._hosting.doorway.trouble if self._hosting else self.table.mode.settings.autosaves.trouble:
            remark = remark if remark.tone == "bad" else Remark(trouble, "warn")
        if isinstance(card, GuideCard) and not moment.fallen:
            if remark.tone == "plain" and not moment.notice:
                remark = Remark(f"{card.remark.text} {remark.text}".strip(), card.remark.tone)
            draw_guide_card(canvas, layout, card, remark._replace(text=self.app.worded(remark.text)))
        else:
            quiet = remark.tone == "plain" and not (moment.notice or moment.fallen or moment.holding)
            if isinstance(card, ChallengeCard) and quiet:
                remark = Remark(card.tip)
            if remark.text:
                captions.draw_remark(canvas, layout.remark, remark)
        if moment.praise:
            mouth, outwards = over_mouth(self.painter, moment.poses, self._last_cup)
            age_s = math.inf if self._still else now_s - self._praised_s
            captions.draw_praise(canvas, layout, moment.praise, mouth + 40 * outwards, age_s)
        if self.rig.region.cup is None:
            captions.draw_rival(canvas, layout, now_s - self._rival_s, self._still)

    def _tools(self) -> list[Tool]:
        return tools_of(self._routes, self.table.mode, self.seat, self.controls)

    def _menu_tools(self) -> list[Tool]:
        routes, sounds, forces = self._routes, self.app.sounds, self._routes.forces_shown
        tools = [
            Tool("Forces", partial(setattr, routes, "forces_shown", not forces), pygame.K_f, on=forces),
            Tool("Sound off" if sounds.muted else "Sound on", sounds.toggle, pygame.K_m),
            Tool("How to play", lambda: self.app.show(how_to_play(self.app)), pygame.K_F1, not self.moment.holding),
        ]
        if self._hosting:
            tools.append(Tool("Guests and link", routes.show_guests, pygame.K_i, not self.moment.holding))
        if self.table.mode.may_bump:
            tools.append(Tool("Bump", self._ask_bump, pygame.K_b, self.moment.seat in self.moment.bumpers))
        return tools

    def _open_menu(self) -> None:
        def closing(press: Callable[[], object]) -> None:
            self._show(None)
            press()

        def draw(canvas: Canvas) -> None:
            # These are beside the tray too, but the arrows cannot reach them there.
            tools = [tool._replace(press=partial(closing, tool.press)) for tool in self._tools()]
            leave = Tool(self._leave_label(), self._leave, pygame.K_l, not self.moment.state.outcome)
            draw_menu(self.app, canvas, [*tools, *self._menu_tools(), leave], partial(self._show, None))

        self.controls.hand.free_pointer()
        self._show(draw)

    def _show(self, dialogue: Callable[[Canvas], None] | None) -> None:
        self._dialogue, self.app.focus = dialogue, None

    def _leave_label(self) -> str:
        return self._routes.way_out().label if isinstance(self.moment.card, GuideCard) else "Leave the table"

    def _leave(self) -> None:
        if self._hosting:
            self._show(lambda _: ask_to_close(self.app, self._routes.way_out().go, partial(self._show, None)))
            return
        self.close()
        self._routes.way_out().go()

    def _ask_bump(self) -> None:
        seat = self.moment.seat

        def done(strength: float | None) -> None:
            self._show(None)
            if strength and seat is not None:
                self.seat.send(Bump(seat, strength))

        if self.moment.busy or seat is None:
            self._show(None)
            self.seat.say_wait()
        else:
            self._show(BumpDialogue(self.app, self.moment.names[seat], done).draw)
