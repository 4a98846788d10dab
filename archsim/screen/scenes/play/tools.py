"""The buttons beside the tray: the move that is ready, and whatever else this game allows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from archsim.render.paint import theme
from archsim.render.paint.canvas import Canvas
from archsim.rules.actions import Choose
from archsim.screen.scenes.play.controls import Controls
from archsim.screen.scenes.play.layout import GAP, TOOL, Layout
from archsim.screen.scenes.play.shared_seat import SharedSeat
from archsim.screen.scenes.routes import Routes
from archsim.screen.ui.app import App
from archsim.table.intents import AskHint, Retry, SetLowering, Undo
from archsim.table.modes.mode import Mode
from archsim.table.moment import ChallengeCard, GuideCard, Moment, Offer

ACTIONS = {"roll": "Roll", "take": "Take it", "lift": "Lift it"}
# An arrow that curls anticlockwise.
_ARC = np.exp(1j * np.linspace(-2.4, 1.9, 20))
_CURL = np.concatenate([0.9 * _ARC, _ARC[-1] * np.array([1.2, 0.75 + 0.65j, 0.3]), 0.62 * _ARC[::-1]])


class Tool(NamedTuple):
    """Something to do, by its button or by its key."""

    label: str
    press: Callable[[], object]
    key: int | None
    enabled: bool = True
    on: bool = False


def tools_of(routes: Routes, mode: Mode, seat: SharedSeat, controls: Controls) -> list[Tool]:
    """Those that this game has, and that make sense now."""
    moment, task, tools = seat.moment, controls.task, []
    ready, card = moment.ready, moment.card
    if isinstance(card, GuideCard) and not moment.fallen:
        key = pygame.K_t if card.done else pygame.K_k
        offers = moment.offers[1:] if card.done else moment.offers
        tools += [Tool(offer.label, partial(routes.go_on, offer.intent), key) for offer in offers]
    elif isinstance(card, ChallengeCard):
        tools.append(Tool("Retry", partial(routes.go_on, Retry()), pygame.K_r))
    if Undo in moment.may:
        tools.append(Tool("Undo", partial(routes.go_on, Undo()), pygame.K_u))
    if mode.hints != 0 and task not in ("wait", "roll", "hold"):
        label = "Hint" if moment.hints_left is None else f"Hint ×{moment.hints_left}"
        tools.append(Tool(label, partial(seat.send, AskHint()), pygame.K_h, AskHint in moment.may))
    if moment.state.need == "place" and Choose in moment.may:
        tools.append(Tool("Other cup", partial(seat.send, Choose(moment.state.chosen_compartment)), pygame.K_c))
    if task == "lift" and len(moment.cups) > 1:
        tools.append(Tool("Other cup", controls.go_back, pygame.K_c))
    if ready and ready.aim:
        lower = ready.aim.lower
        tools.append(Tool("Drop", partial(seat.send, SetLowering(not lower)), pygame.K_x, on=not lower))
    if routes.hosting:
        gathering = routes.hosting.gathering
        if (awaited := gathering.awaited) is not None and gathering.may_stand_in(awaited):
            tools.append(Tool("Let a bot play", partial(gathering.let_bot_stand_in, awaited), pygame.K_t))
    return tools


def main_offer(moment: Moment) -> Offer | None:
    """The way on from a step of the guide that is over."""
    return moment.offers[0] if isinstance(moment.card, GuideCard) and moment.card.done and moment.offers else None


def draw_tools(app: App, canvas: Canvas, layout: Layout, controls: Controls, tools: list[Tool]) -> None:
    task, action = controls.task, layout.action
    if task in ("take", "aim"):
        turns, action = action.cut_left(action.height / 2 + 8, 6) if task == "take" else (action, action)
        boxes = turns.grid(1, 2, 4) if task == "take" else turns.grid(2, 1, GAP)
        for box, curl, way in zip(boxes, (_CURL, -_CURL.conj()), (1, -1), strict=True):
            app.button(box, "", partial(controls.turn, way))
            canvas.emblem(curl, box.centre - 1j, 0.3 * box.height, theme.INK)
    if task in ACTIONS:
        app.button(action, ACTIONS[task], controls.go_on, primary=True, size=28 if task == "roll" else 22)
    columns = 2 if len(tools) > (2 if layout.portrait else 3) else 1
    foot = layout.tools
    width = min((foot.width - (columns - 1) * GAP) / columns, 132)
    for index, tool in enumerate(tools):
        row, column = divmod(index, columns)
        x, y = foot.right - width - column * (width + GAP), foot.bottom - TOOL - row * (TOOL + GAP)
        box = foot._replace(x=x, y=y, width=width, height=TOOL)
        app.button(box, tool.label, tool.press, tool.key, on=tool.on, enabled=tool.enabled, size=16)
