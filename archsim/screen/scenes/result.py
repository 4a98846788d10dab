"""Who lost and why, with the score, the stars or the streak."""

import math

from archsim.base.errors import counted
from archsim.render.art.faces import draw_trophy
from archsim.render.films.cast import Actor, draw_actor
from archsim.render.paint import theme
from archsim.render.paint.boxes import Box
from archsim.render.paint.canvas import Canvas
from archsim.screen.ui.app import App
from archsim.screen.ui.confetti import draw_confetti
from archsim.screen.ui.icons import draw_icon
from archsim.screen.ui.stars import draw_star
from archsim.table.announcer import FIRST_PRIZE_S, NEXT_PRIZE_S, closing_events
from archsim.table.moment import ChallengeCard, Moment
from archsim.table.permissions import people
from archsim.table.standings import standings_of
from archsim.table.table import Table

ARRIVING_S = 0.35
POP_S = 0.3


class Result:
    """It drops in, and then its prizes pop up one by one."""

    def __init__(self, app: App, table: Table, moment: Moment) -> None:
        assert moment.verdict
        self._app, self._moment, self.verdict = app, moment, moment.verdict
        self.standings = standings = standings_of(table)
        self.actors = [
            Actor(seat, player, moment.names[seat], moment.moods[seat])
            for seat, player in enumerate(table.game.players)
        ]
        self.cells: list[Box] = []  # of the actors, as they were last drawn
        self.sharing = False  # The text to share is shown, in place of why the arch fell.
        self._tune = closing_events(table.game, self.verdict, people(table.game))
        self._heard_s = 0.0
        self._festive = self.verdict.stars == 3 or standings.person_won
        self._still = app.memory.now.reduced_motion
        self._age_s = 60.0 if self._still else 0.0

    def update(self, seconds: float) -> None:
        self._age_s += seconds
        self._heard_s += seconds
        while self._tune and self._heard_s >= self._tune[0][0]:
            self._app.sounds.play_event(self._tune.pop(0)[1])

    def draw(self, canvas: Canvas, box: Box) -> None:
        unit = min(box.height / (300 if self.verdict.stars is not None else 400), box.width / 480, 1.15)
        box = box.at_most(900, (560 if canvas.portrait else 400) * unit)
        box = box.moved(-1j * box.bottom * max(1 - self._age_s / ARRIVING_S, 0) ** 3)
        if self._festive:
            draw_confetti(canvas, self._age_s - FIRST_PRIZE_S)
        verdict, small = self.verdict, max(20 * unit, 16)
        title, rest = box.cut_top(46 if canvas.portrait else 1.4 * small)
        headline, rest = rest.cut_top((104 if canvas.portrait else 66) * unit)
        words, middle = rest.cut_bottom((7.6 if canvas.portrait else 4.6) * small, 10 * unit)
        canvas.text(self._moment.title, title.centre, small, theme.MUTED, True, width=box.width - 100, outlined=True)
        canvas.paragraph(verdict.headline, headline, round(48 * unit), bold=True, outlined=True)
        if isinstance(card := self._moment.card, ChallengeCard):
            line, stars = rest.cut_bottom((2.8 if canvas.portrait else 1.6) * small)
            self._draw_stars(canvas, stars.at_most(720 * max(unit, 0.9), 170 * unit + 50), card, small)
            canvas.paragraph(verdict.line, line, small + 2, theme.ACCENT, True, outlined=True)
            return
        self._draw_players(canvas, middle.at_most(box.width, 200 * unit))
        line, why = words.cut_top((2.8 if canvas.portrait else 1.6) * small)
        canvas.paragraph(verdict.line, line, small + 1, theme.ACCENT, True, outlined=True)
        why = why.at_most(37 * small)
        if not self.sharing:
            canvas.paragraph(verdict.why, why, small - 1, outlined=True)
            return
        why = why.at_most(27 * small, 3.6 * small).moved(3j)
        canvas.card(why, theme.WHITE, 14)
        lines = verdict.share.splitlines()
        for cell, text in zip(why.grown(-3).grid(1, len(lines)), lines, strict=True):
            canvas.paragraph(text, cell.at_most(cell.width - 16), small - 1, theme.DARK, True)

    def _draw_players(self, canvas: Canvas, box: Box) -> None:
        actors, standings = self.actors, self.standings
        clock_s = 0 if self._still else self._age_s
        if len(actors) == 2 and standings.falls:
            box = box.at_most(3.6 * box.height, 0.4 * box.width)
            left, middle, right = box.grid(3)
            cells = [left, right]
            self._draw_duel_score(canvas, middle)
        elif standings.streak:
            *cells, flame = box.at_most(2.4 * box.height).grid(2)
            _draw_streak(canvas, flame, standings.streak)
        else:
            rows = 2 if canvas.portrait and len(actors) > 4 else 1
            columns = math.ceil(len(actors) / rows)
            cells = box.at_most(1.1 * box.height * columns).grid(columns, rows)
        self.cells = cells[: len(actors)]
        for actor, cell in zip(actors, cells, strict=False):
            face = cell
            if len(actors) > 2 and standings.falls:
                under, face = cell.cut_bottom(20)
                self._draw_falls(canvas, under, standings.falls[actor.seat])
            draw_actor(canvas, face, actor, box.centre + 0.1j * box.height, clock_s)

    def _draw_duel_score(self, canvas: Canvas, box: Box) -> None:
        """Each one's wins, and under them a light for each win that the match takes."""
        wins, deciding = self.standings.falls[::-1], self.standings.deciding
        size, at = min(0.44 * box.height, 0.36 * box.width), box.at(0.5, 0.4)
        if self.standings.trophy:
            if radius := 0.36 * box.height * self._popped(0):
                draw_trophy(canvas, box.at(0.5, 0.36), max(2 * round(radius / 2), 2))
            size, at, deciding = 0.5 * size, box.at(0.5, 0.87), 0
        canvas.text("–", at, 0.7 * size, theme.MUTED, True, outlined=True)
        for seat, side in enumerate((-1, 1)):
            colour = theme.seat_colour(seat)
            canvas.text(str(wins[seat]), at + 0.4 * side * size, size, colour, True, 1 - seat, outlined=True)
            pitch = min(0.34 * size, 0.4 * box.width / max(deciding, 1))
            for win in range(deciding):
                light = at + 0.72 * side * size + pitch * (win - (deciding - 1) / 2) + 0.85j * size
                _draw_light(canvas, light, 0.36 * pitch, colour if win < wins[seat] else None)

    def _draw_falls(self, canvas: Canvas, box: Box, falls: int) -> None:
        deciding = self.standings.deciding
        if not deciding:
            canvas.text(counted(falls, "fall"), box.centre, 15, theme.MUTED, width=box.width, outlined=True)
        for fall in range(deciding):
            _draw_light(canvas, box.centre + 17 * (fall - (deciding - 1) / 2), 6, theme.BAD if fall < falls else None)

    def _draw_stars(self, canvas: Canvas, box: Box, card: ChallengeCard, size: float) -> None:
        """Each over what it was for."""
        earned = 0
        for star, cell in zip(card.stars, box.grid(len(card.stars), gap=12), strict=True):
            words, place = cell.cut_bottom(2.7 * size)
            radius = min(0.48 * place.height, 0.4 * place.width)
            won = bool(self.verdict.stars) and star.state != "lost"
            popped = self._popped(earned) if won else 0
            earned += won
            if popped:
                draw_star(canvas, place.centre, max(3 * round(radius * popped / 3), 3), "earned")
            else:
                draw_star(canvas, place.centre, 0.8 * radius, "open" if won else "lost")
            canvas.paragraph(star.criterion, words, size - 1, theme.INK if won else theme.MUTED, won, outlined=True)

    def _popped(self, prize: int) -> float:
        """Its size: from 0, past 1, and back to 1."""
        late = min(max((self._age_s - FIRST_PRIZE_S - prize * NEXT_PRIZE_S) / POP_S, 0), 1) - 1
        return 1 + 4 * late**3 + 3 * late**2


def _draw_light(canvas: Canvas, centre: complex, radius: float, lit: theme.Colour | None) -> None:
    canvas.disc(centre, radius + 2, theme.DARK)
    canvas.disc(centre, radius, lit or theme.FAINT, 0 if lit else 2)


def _draw_streak(canvas: Canvas, box: Box, days: int) -> None:
    flame, size = box.at(0.5, 0.46), 0.32 * min(box.height, box.width)
    draw_icon(canvas, "flame", flame, 1.1 * size, theme.PAINTS["orange"])
    draw_icon(canvas, "flame", flame + 0.26j * size, 0.72 * size, theme.ACCENT)
    canvas.text(str(days), flame + 0.42j * size, 0.62 * size, theme.DARK, True, width=size)
    words = box.cut_bottom(1.5 * min(max(0.17 * box.height, 14), 22))[0]
    canvas.text("day streak", words.centre + 2j, words.height / 1.5, bold=True, outlined=True)
