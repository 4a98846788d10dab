"""Playing one challenge: its goal and stars over the table, and Retry and Next after it."""

from collections.abc import Callable

import pygame

from archsim.game.challenges import words
from archsim.game.challenges.attempt import Attempt
from archsim.game.challenges.referee import BOT
from archsim.game.game import Game
from archsim.render.paint import theme
from archsim.render.paint.canvas import Box, Canvas
from archsim.render.paint.outlines import STAR
from archsim.rules.actions import Choose
from archsim.screen.scenes.mode import Mode, NextStep, Verdict
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.sitting import Routes

# These lie over the seats and the dice, for which a challenge has no use.
BRIEF, STARS = layout.SEATS._replace(width=layout.SEATS.width - 104), layout.DICE
RETRY = Box(layout.SEATS.x + layout.SEATS.width - 98, layout.TOOLS.y, 98, layout.TOOLS.height)
OTHER_CUP = layout.CLOCK


class ChallengeMode(Mode):
    """`key` is where its stars are kept, and `onward` leads to the next challenge."""

    saved = False
    may_bump = False
    hints = 0

    def __init__(
        self, routes: Routes, start: Attempt, key: str, leave: NextStep, onward: Callable[[], None] | None
    ) -> None:
        super().__init__(leave)
        self._routes, self._start, self._key, self._onward = routes, start, key, onward
        self.attempt = start
        self._emptying = start.state.removal

    def retry(self) -> None:
        self.attempt, self._emptying = self._start.copy(), self._start.state.removal
        self._routes.play(self.attempt, self)

    def note(self, game: Game) -> None:
        if self.attempt.solved:
            self._routes.app.memory.award(self._key, self.attempt.stars)

    def verdict(self, game: Game) -> Verdict:
        attempt, retry = self.attempt, NextStep("Retry", self.retry)
        challenge, onward = attempt.challenge, NextStep("Next", self._onward) if self._onward else None
        if not attempt.solved:
            line = f"{words.goal(challenge)}: {words.progress(attempt)}"
            return Verdict(line, retry, onward, "The arch fell" if game.collapse else "Not this time", stars=0)
        marks = (
            f"{words.criterion(star)}: {'yes' if attempt.meets(star) else 'no'} ({words.figure(attempt, star)})"
            for star in challenge.stars
        )
        line = ("Solved. Two more stars to earn.", "One more star to earn.", "All three stars!")[attempt.stars - 1]
        headline, why = f"{challenge.title}: solved", "  ·  ".join(marks)
        return Verdict(line, onward or retry, retry if onward else None, headline, why, attempt.stars)

    def instruction(self, play: PlayScene) -> str:
        return f"{words.goal(self.attempt.challenge)}  ·  {words.progress(self.attempt)}"

    def advice(self, play: PlayScene) -> str | None:
        return "Now the bot must move." if self.attempt.state.mover == BOT else None

    def update(self, play: PlayScene, seconds: float) -> None:
        if self.attempt.state.removal and not self._emptying:
            self._emptying = True
            play.say("All are on. Now take pieces out.", theme.GOOD)

    def ending_key(self, key: int) -> bool:
        if key == pygame.K_r:
            self.retry()
        return key == pygame.K_r

    def draw(self, play: PlayScene, canvas: Canvas) -> None:
        attempt, state = self.attempt, self.attempt.state
        if not attempt.collapse:
            self._draw_brief(canvas)
            self._draw_stars(canvas)
            self._mark_later_cups(play, canvas)
        play.app.button(RETRY, "Retry", self.retry, pygame.K_r, size=14)
        if play.live.awaits_person and state.need == "place" and len(set(attempt.challenge.cups)) > 1:
            again = Choose(state.compartment or 0)
            play.app.button(OTHER_CUP, "Other cup", lambda: play.attempt(again), pygame.K_c, size=14)

    def _draw_brief(self, canvas: Canvas) -> None:
        challenge = self.attempt.challenge
        canvas.panel(BRIEF, theme.PANEL, 6)
        at = complex(BRIEF.x + 12, BRIEF.centre.imag)
        used = 26 + canvas.text(challenge.title, at, 17, theme.ACCENT, True, 0, 190)
        canvas.paragraph(challenge.tip, Box(BRIEF.x + used, BRIEF.y + 1, BRIEF.width - used - 8, 38), 14)

    def _draw_stars(self, canvas: Canvas) -> None:
        attempt = self.attempt
        canvas.panel(STARS, theme.PANEL)
        canvas.emblem(STAR, complex(STARS.x + 17, STARS.y + 18), 9, theme.ACCENT)
        canvas.text("Reach the goal", complex(STARS.x + 32, STARS.y + 18), 14, align=0)
        for row, star in enumerate(attempt.challenge.stars):
            at, met = complex(STARS.x + 32, STARS.y + 44 + 40 * row), attempt.meets(star)
            canvas.emblem(STAR, at - 15, 9, theme.ACCENT if met else theme.FAINT)
            canvas.text(words.criterion(star), at, 14, align=0, width=STARS.width - 38)
            canvas.text(f"now {words.figure(attempt, star)}", at + 17j, 13, theme.MUTED if met else theme.WARN, align=0)

    def _mark_later_cups(self, play: PlayScene, canvas: Canvas) -> None:
        challenge = self.attempt.challenge
        label, cups = ("bot", challenge.goal.bot_cups) if challenge.goal.bot_cups else ("clear", challenge.empty)
        for cup in () if self.attempt.state.removal else cups:
            mouth, floor = (play.painter.cup_point(play.live.poses, cup, share) for share in (1, 0))
            at = mouth + 28 * (mouth - floor) / abs(mouth - floor)
            canvas.panel(Box(at.real - 25, at.imag - 10, 50, 20), theme.RIVAL, 10)
            canvas.text(label, at, 13, theme.DARK, True)
