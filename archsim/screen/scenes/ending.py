"""After the fall: its best second again in slow motion, then the result over the wreck."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from archsim.render.art.painter import Painter
from archsim.render.films.cast import draw_actor
from archsim.render.films.clip import SHOT_S
from archsim.render.films.framing import framed, standing_extent
from archsim.render.films.keepsake import Keepsake
from archsim.render.films.slow_motion import BEGINS_S, SPENT_S, SlowMotion
from archsim.render.paint import lettering, theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.gif_saver import GifSaver
from archsim.screen.scenes.hosting.company import ask_to_close, draw_bubble, draw_watchers_bubble
from archsim.screen.scenes.play.tools import Tool
from archsim.screen.scenes.result import Result
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import Scene
from archsim.screen.ui.desktop import copy_text
from archsim.screen.ui.page import icon_button
from archsim.table import prompts
from archsim.table.hosting.gathering import Gathering
from archsim.table.impacts import Impacts
from archsim.table.intents import Retry
from archsim.table.moment import Remark
from archsim.table.table import Table

ARRIVING_S = 0.5  # for the camera to make room for the result
WRECK_SHARE, STANDING_SHARE = 0.24, 0.42  # of the height; a challenge's stars leave more room for an arch that stands
GAP = 10


class EndingLayout(NamedTuple):
    """The parts of the stage. The toy stands on the lower edge of `fall` and of `wreck`."""

    fall: Box
    result: Box
    wreck: Box
    remark: Box
    buttons: Box

    @classmethod
    def of(cls, canvas: Canvas, toy_share: float) -> "EndingLayout":
        stage = canvas.box.grown(-12)
        buttons, rest = stage.cut_bottom(184 if canvas.portrait else min(max(0.1 * stage.height, 54), 70))
        remark, fall = rest.cut_bottom(44 if canvas.portrait else 0.06 * stage.height)
        wreck, result = fall.cut_bottom(toy_share * fall.height, 6)
        return cls(fall.cut_top(44)[1], result, wreck, remark, buttons.at_most(1080))


class Ending(Scene):
    """Shows how a game ended. The fall has just been seen, so the result does not wait for the wreck to settle."""

    def __init__(self, routes: Routes, table: Table, painter: Painter) -> None:
        super().__init__(app := routes.app)
        self._routes, self.table, self._painter = routes, table, painter
        self.moment, self._record, fall = table.moment(table.person_in_turn), table.game.record(), table.fall()
        self._still = app.memory.now.reduced_motion
        self.result = Result(app, table, self.moment)
        self.verdict = self.result.verdict
        outcome, self._mover = self._record.state.outcome, self._record.steps[-1].seat or 0
        self._loser = self.result.actors[(outcome.loser or 0) if outcome else 0]
        self._slow = SlowMotion(painter.geometry, fall) if fall else None
        self.gif: GifSaver | None = None
        if fall:
            caption = prompts.headline(self.moment.names, self._record.state)
            title = f"{self.moment.title} · {prompts.pieces(self._record.state.pieces_placed)}"
            self.gif = GifSaver(Keepsake(painter.toy, fall, self._mover, self._loser, caption, title))
        self._impacts = Impacts(app.sounds.play_event)
        self._remark: Callable[[], Remark] = Remark  # about the last thing that was shared
        self._closing = False  # a hosted table's question is open
        self._shot = float(self._slow.last_shot if self._slow else 0)
        self._arrived = 1.0  # the share of its time that the camera has had to come to the wreck
        if not self._still:
            self._again()

    @property
    def slow_at(self) -> float | None:
        """The place in the fall, until the result has come in. Till then a press only skips, and cannot go on."""
        return self._shot if self._arrived < 1 else None

    def update(self, seconds: float) -> None:
        if slow := self._slow:
            before, self._shot = self._shot, slow.after(self._shot, seconds)
            for poses in slow.fall.poses[int(before) + 1 : int(self._shot) + 1]:
                self._impacts.hear(poses, SHOT_S, (self._shot - before) * SHOT_S / seconds)
        if not slow or self._shot >= slow.shot_at(SPENT_S):
            self._arrived += seconds / ARRIVING_S
            self.result.update(seconds)

    def key(self, key: int) -> bool:
        """A challenge can be tried again without waiting for the slow motion."""
        retrying = key == pygame.K_r and Retry in self.moment.may
        if retrying:
            self._routes.go_on(Retry())
        return retrying

    def pointer(self, event: pygame.event.Event) -> None:
        if self.slow_at is not None and event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._skip()

    def draw(self, canvas: Canvas) -> None:
        painter, slow = self._painter, self._slow
        layout = EndingLayout.of(canvas, WRECK_SHARE if slow or self.verdict.stars is None else STANDING_SHARE)
        if slow:
            following = slow.framing.camera(self._shot, layout.fall, canvas.portrait)
            painter.camera = following.glide(slow.framing.on_wreck(layout.wreck, canvas.portrait), self._arrived)
            painter.room(canvas)
            slow.draw(canvas, painter, self._shot, theme.seat_colour(self._mover), self._still)
        else:
            painter.camera = framed(standing_extent(painter.geometry, [self.moment.poses]), layout.wreck)
            painter.room(canvas)
            painter.draw(canvas, self.moment.poses)
        if self._arrived:
            self.result.draw(canvas, layout.result)
        else:
            self._draw_slow_motion_marks(canvas, layout)
        if self._arrived < 1:
            skip = canvas.box.grown(-12).cut_bottom(46)[0].cut_right(110)[0]
            self.app.button(skip, "Skip", self._skip, pygame.K_ESCAPE, primary=True)
        else:
            self._draw_remark(canvas, layout.remark)
            self._draw_buttons(canvas, layout.buttons)
            if self._routes.hosting:
                self._draw_guests(canvas, layout, self._routes.hosting.gathering)

    def _draw_guests(self, canvas: Canvas, layout: EndingLayout, gathering: Gathering) -> None:
        for seat, cell in enumerate(self.result.cells):
            draw_bubble(canvas, gathering.reactions.shown(seat), cell.at(0.5, 1), 1j)
        if gathering.watchers:
            corner = layout.result.at(1, 0) + 20j
            canvas.text(f"{gathering.watchers} watching", corner, 16, theme.MUTED, align=1, outlined=True)
            draw_watchers_bubble(canvas, gathering, corner - 40 + 14j, 1j)
        if self._closing:
            ask_to_close(self.app, self._routes.way_out().go, partial(self._ask_to_close, False))

    def _ask_to_close(self, asking: bool) -> None:
        self._closing, self.app.focus = asking, None

    def _draw_remark(self, canvas: Canvas, box: Box) -> None:
        hosting = self._routes.hosting
        trouble = hosting.doorway.trouble if hosting else self.table.mode.settings.autosaves.trouble
        trouble = trouble or self.app.memory.trouble
        text, tone = self._remark() if self._remark().text else Remark(trouble, "bad")
        if text:
            width = lettering.width_of(text, canvas.size(17), True) / canvas.scale + 36
            pill = box.cut_bottom(34 if width <= box.width else 56)[0].at_most(width).moved(-5j)
            canvas.panel(pill, theme.DARK, 17, opacity=0.9)
            canvas.paragraph(text, pill.grown(-4), 17, theme.TONES[tone], True)

    def _draw_slow_motion_marks(self, canvas: Canvas, layout: EndingLayout) -> None:
        tag = Box.around(canvas.box.at(0.5, 0) + 34j, 190, 38)
        canvas.panel(tag, theme.DARK, 19, opacity=0.7)
        canvas.disc(tag.at(0, 0.5) + 22, 7, theme.BAD)
        canvas.text("Slow motion", tag.centre + 12, 20, bold=True)
        draw_actor(canvas, Box(12, 12, 110, 116), self._loser._replace(mood="wince"), layout.wreck.centre)

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        routes, (main, *others) = self._routes, self.moment.offers
        tools = [Tool("Slow motion", self._again, pygame.K_s)] if self._slow else []
        if self.table.mode.saved:
            tools.append(Tool("Replay", partial(routes.watch, self._record), pygame.K_w))
        if self.gif:
            tools.append(Tool(self.gif.label, partial(self._save, self.gif), pygame.K_g))
        if routes.hosting:
            tools.append(Tool("Guests and link", routes.show_guests, pygame.K_i))
        if self.verdict.share:
            tools.append(Tool("Copy result", self._copy, pygame.K_c))
        tools += [Tool(label, partial(routes.go_on, intent), ord(label[0].lower())) for label, intent in others]
        big, cells = _button_cells(box, len(tools), canvas.portrait)
        self.app.button(big, main.label, partial(routes.go_on, main.intent), primary=True, size=0.4 * big.height)
        for cell, tool in zip(cells, tools, strict=False):
            self.app.button(cell, tool.label, tool.press, tool.key)
        label, leave = routes.way_out()
        leave = partial(self._ask_to_close, True) if routes.hosting else leave
        icon_button(self.app, Box(12, 12, 46, 46), "back", label, leave, pygame.K_ESCAPE)

    def _save(self, gif: GifSaver) -> None:
        gif.press()
        self._remark = lambda: gif.remark

    def _copy(self) -> None:
        self.result.sharing = True
        if copy_text(self.verdict.share):
            self._remark = partial(Remark, "Copied. Paste it to a friend.", "good")
        else:
            self._remark = partial(Remark, "There is no clipboard here. Your result is above.", "warn")

    def _skip(self) -> None:
        assert self._slow
        self._shot, self._arrived = self._slow.last_shot, 1.0

    def _again(self) -> None:
        if self._slow:
            self._impacts.start_again()
            self._shot, self._arrived = self._slow.shot_at(BEGINS_S), 0.0


def _button_cells(box: Box, tools: int, upright: bool) -> tuple[Box, list[Box]]:
    """The big button is under the small ones, or between them."""
    if upright:
        big, rest = box.at_most(520).cut_bottom(68, GAP)
        if tools <= 3:
            return big, rest.cut_bottom(48)[0].grid(max(tools, 1), gap=GAP)
        return big, rest.grid((tools + 1) // 2, 2, GAP)
    big, on_left = box.at_most(0.3 * box.width), (tools + 1) // 2 if tools > 1 else 0
    row = box.at_most(min(box.width, big.width + 2 * (2 * GAP + 170 * max(on_left, 1))), 48)
    side = (row.width - big.width) / 2 - 2 * GAP
    left, right = row.cut_left(side)[0], row.cut_right(side)[0]
    columns = max(on_left, 1)
    return big, left.grid(columns, gap=GAP)[:on_left] + right.grid(columns, gap=GAP)
