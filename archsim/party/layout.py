"""Where the parts of a quiz lie, on a stage of any shape."""

import math
from typing import NamedTuple

from archsim.render.paint.boxes import Box

GAP = 8
WIDEST, TALLEST = 1240, 1300  # A quiz keeps to the middle of a larger stage.


class PartyLayout(NamedTuple):
    """From top to bottom. `zoom` is 1 on the smallest stage, and sizes grow with it."""

    zoom: float
    menu: Box
    status: Box
    sound: Box
    prompt: Box
    news: Box
    board: Box
    choices: Box
    seats: list[Box]


def layout_of(stage: Box, players: int) -> PartyLayout:
    portrait = stage.height > stage.width
    short, long = sorted((stage.width, stage.height))
    zoom = min(short / 450, long / 800, 1.5)
    gap = GAP * zoom
    head, rest = stage.grown(-10 * zoom).at_most(WIDEST, TALLEST).cut_top(40 * zoom)
    menu, head = head.cut_left(head.height, gap)
    sound, head = head.cut_right(head.height, gap)
    if portrait:
        status, (prompt, rest) = head, rest.cut_top(gap)[1].cut_top(50 * zoom)
    else:
        status, prompt = head.cut_right(108 * zoom, gap)
        prompt = prompt.cut_left(min(108 * zoom + gap, max(prompt.width - 520 * zoom, 0)))[1]
    news, rest = rest.cut_top((40 if portrait else 24) * zoom)
    rows = 2 if portrait and players > 3 else 1
    crowd, rest = rest.cut_bottom((184 if rows == 2 else 124 if portrait else 102) * zoom, gap / 2)
    choices, board = rest.at_most(780 * zoom).cut_bottom((100 if portrait else 44) * zoom, gap)
    lines, columns = crowd.grid(1, rows, gap / 2), math.ceil(players / rows)
    width = min((crowd.width + gap) / columns - gap, 168 * zoom)
    seats = [
        cell
        for line, count in zip(lines, (columns, players - columns), strict=False)
        for cell in centred_row(line, count, width, gap)
    ]
    return PartyLayout(zoom, menu, status, sound, prompt, news, board, choices, seats)


def centred_row(box: Box, count: int, widest: float, gap: float = GAP) -> list[Box]:
    return box.at_most(count * (widest + gap) - gap).grid(count, gap=gap) if count else []


def split(box: Box, share: float, gap: float = GAP) -> tuple[Box, Box]:
    """Side by side if the box is wide, or else one over the other. The first gets this share."""
    return box.cut_left(share * box.width, gap) if box.width > 2 * box.height else box.cut_top(share * box.height, gap)


def tiles(box: Box, count: int, gap: float = GAP) -> list[Box]:
    """Upright cells in centred rows, as large as they can be."""

    def width_in(rows: int) -> float:
        return min((box.width + gap) / math.ceil(count / rows), (box.height + gap) / rows) - gap

    rows = max(range(1, count + 1), key=width_in)
    columns, width = math.ceil(count / rows), min(width_in(rows), 0.6 * box.width)
    lines = box.at_most(box.width, rows * (1.35 * width + gap)).grid(1, rows, gap)
    return [
        cell
        for row, line in enumerate(lines)
        for cell in centred_row(line, min(columns, count - row * columns), width, gap)
    ]
