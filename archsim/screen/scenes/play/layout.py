"""Where things are on the stage in play. The toy has the middle, and all else keeps to the edges."""

from functools import lru_cache
from typing import NamedTuple

from archsim.render.paint.boxes import Box

MARGIN, GAP = 10.0, 8.0
MENU, TOOL = 46.0, 40.0  # the heights of the menu's button and of the small buttons
FEW_SEATS = 3  # these fit over the arch's shoulder


class Layout(NamedTuple):
    """The boxes of one stage."""

    stage: Box
    seats: Box  # or a challenge's card
    prompt: Box
    menu: Box
    status: Box  # the clock and the misses
    remark: Box  # the most that its card may take, from the top
    dice: Box
    tray: Box
    action: Box  # the one large button
    tools: Box  # the small ones, stacked from its foot
    whole: Box  # for the whole toy
    clear: Box  # for a cup; nothing is ever drawn over it but the toy's own marks

    @property
    def portrait(self) -> bool:
        return self.stage.height > self.stage.width


@lru_cache(maxsize=8)
def lay_out(stage: Box, seats: int, challenge: bool = False) -> Layout:
    return (_upright if stage.height > stage.width else _wide)(stage, seats, challenge)


def _wide(stage: Box, seats: int, challenge: bool) -> Layout:
    inner, column = stage.grown(-MARGIN), _within(0.2 * stage.width, 172, 256)
    left, rest = inner.cut_left(column, GAP)
    right, middle = rest.cut_right(column, GAP)
    prompt, middle = middle.moved(-4j).cut_top(_within(0.098 * stage.height, 58, 72))
    tray, clear = middle._replace(height=middle.height + 4).cut_bottom(_within(0.104 * stage.height, 62, 78), 2)
    dice, left = left.cut_bottom(0.56 * column, GAP)
    corner, right = right.cut_top(MENU, GAP)
    menu, status = corner.cut_right(MENU, GAP)
    action, right = right.cut_bottom(tray.height, GAP)
    tools, remark = right.cut_bottom(3 * TOOL + 2 * GAP, GAP)
    # An arch has no corners, so it may reach under both columns, unless they are long.
    inset = 0.9 * column if seats > FEW_SEATS or (challenge and stage.height < 540) else 0.5 * column
    whole = Box(inner.x + inset, clear.y + 12, inner.width - 2 * inset, clear.height - 12 - 0.025 * stage.height)
    seats_box = inner._replace(width=column) if challenge else left
    return Layout(stage, seats_box, prompt, menu, status, remark, dice, tray, action, tools, whole, clear)


def _upright(stage: Box, seats: int, challenge: bool) -> Layout:
    rows = -(-seats // 3)
    top, rest = stage.grown(-MARGIN).cut_top(136 if challenge else 56 if rows == 1 else 42 * rows, GAP)
    corner, seats_box = top.cut_right(MENU, GAP)
    prompt, rest = rest.cut_top(68, 2)
    remark, rest = rest.cut_top(_within(0.1 * stage.height, 76, 120), 2)
    tray, rest = rest.cut_bottom(_within(0.08 * stage.height, 62, 78), GAP)
    foot, clear = rest.cut_bottom(62 + 2 * (TOOL + GAP), 2)
    left, right = foot.grid(2, 1, GAP)
    status, dice = left.at_most(220)._replace(x=left.x).cut_top(TOOL, 4)
    action, tools = right.cut_bottom(62, GAP)
    whole = clear._replace(x=0, width=stage.width, height=clear.height - 0.1 * max(clear.height - stage.width / 2, 0))
    menu = corner._replace(height=MENU)
    return Layout(stage, seats_box, prompt, menu, status, remark, dice, tray, action, tools, whole, clear)


def _within(value: float, least: float, most: float) -> float:
    return round(min(max(value, least), most))
