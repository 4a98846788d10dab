"""A challenge's stars, in the place of the seats, and its labels on cups."""

from archsim.render.art import marks
from archsim.render.art.painter import Painter
from archsim.render.paint import lettering, theme
from archsim.render.paint.canvas import Canvas
from archsim.screen.scenes.play.layout import Layout
from archsim.screen.scenes.play.toy_view import over_mouth
from archsim.screen.ui.stars import draw_star
from archsim.table.moment import ChallengeCard, Moment

PADDING, STAR_COLUMN = 10, 36


def draw_challenge(canvas: Canvas, layout: Layout, painter: Painter, moment: Moment, card: ChallengeCard) -> None:
    for cup in card.later_cups:
        mouth, outwards = over_mouth(painter, moment.poses, cup)
        if layout.whole.holds(mouth) and cup != moment.cup_in_play:
            marks.tag(
                canvas,
                card.later_label,
                mouth + (34 if cup in moment.cups else 4) * outwards,
                outwards,
                layout.stage,
                theme.RIVAL,
            )
    _draw_stars(canvas, layout, card)


def _draw_stars(canvas: Canvas, layout: Layout, card: ChallengeCard) -> None:
    room = layout.seats
    size, pitch, radius = (17, 22, 16) if room.width > 220 and not layout.portrait else (15, 18, 13)
    width = room.width - 2 * PADDING - STAR_COLUMN
    rows = [lettering.wrapped(star.criterion, canvas.size(size), True, canvas.size(width)) for star in card.stars]
    if layout.portrait:
        rows = [(star.criterion,) for star in card.stars]
    heights = [
        max(pitch * (len(row) + bool(star.figure)), 2 * radius + 2) + 4
        for row, star in zip(rows, card.stars, strict=True)
    ]
    canvas.card(room._replace(height=sum(heights) + 2 * PADDING - 4), theme.PANEL, 14)
    top = room.y + PADDING - 2
    for star, lines, height in zip(card.stars, rows, heights, strict=True):
        middle, lost = complex(room.x + PADDING, top + height / 2), star.state == "lost"
        draw_star(canvas, middle + 14, radius, star.state)
        at = middle + STAR_COLUMN - 0.5j * pitch * (len(lines) + bool(star.figure) - 1)
        for row, line in enumerate(lines):
            canvas.text(line, at + 1j * pitch * row, size, theme.FAINT if lost else theme.INK, True, 0, width + 4)
        canvas.text(
            star.figure, at + 1j * pitch * len(lines), 14, theme.FAINT if lost else theme.MUTED, False, 0, width
        )
        top += height
