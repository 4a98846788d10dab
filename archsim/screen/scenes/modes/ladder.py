"""Short matches against ever better bots, with ever fewer hints."""

from functools import partial

from archsim.base.errors import counted
from archsim.game.bots.ladder import LADDER
from archsim.game.game import Game
from archsim.render.paint import theme
from archsim.render.paint.canvas import Box, Canvas
from archsim.render.paint.outlines import STAR
from archsim.screen.scenes.mode import NextStep, Verdict
from archsim.screen.scenes.modes.match import Match
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.screen.scenes.toy_menu import toy_name
from archsim.screen.ui.app import App, Scene
from archsim.screen.ui.memory import Memory, ModeProgress, PlayerResults
from archsim.screen.ui.page import draw_page

BEST_OF = 3


def climbed(memory: Memory, person: str) -> int:
    return min(memory.now.results.get(person, PlayerResults()).rungs, len(LADDER))


def hints_on(rung: int) -> int:
    """None against the best."""
    return min(len(LADDER) - 1 - rung, 3)


class LadderMatch(Match):
    """The person has seat 0, and starts every other game."""

    def __init__(self, sitting: TableSettings, routes: Routes, rung: int, person: str) -> None:
        super().__init__(sitting, routes, BEST_OF)
        self._rung, self._person, self.hints, self.clock_s = rung, person, hints_on(rung), None
        self.leave = NextStep("Back", lambda: routes.app.show(Ladder(routes.app, sitting, routes)))

    def next_game(self) -> None:
        sitting = self._sitting
        players, first = (self._person, LADDER[self._rung].player), len(self.losers) % 2
        self._routes.play(Game(sitting.toy, players, sitting.take_seed(), first, sitting.accuracy), self)

    def standing(self) -> ModeProgress:
        return super().standing().model_copy(update={"mode": "ladder"})

    def note(self, game: Game) -> None:
        super().note(game)
        if self.loser == 1:
            self._memory.count(game.players[0], rungs=self._rung + 1)

    def verdict(self, game: Game) -> Verdict:
        verdict, above = super().verdict(game), self._rung + 1
        if self.loser != 1 or above == len(LADDER):
            return verdict
        onward = LadderMatch(self._sitting, self._routes, above, self._person).next_game
        return Verdict(verdict.line, NextStep(f"On to {LADDER[above].title}", onward), headline=verdict.headline)


def start_rung(sitting: TableSettings, routes: Routes, rung: int) -> None:
    sitting.seat_alone(routes.app.memory.now.steady_hand)
    LadderMatch(sitting, routes, rung, sitting.person).next_game()


class Ladder(Scene):
    """Each rung opens once the one below is won."""

    def __init__(self, app: App, sitting: TableSettings, routes: Routes) -> None:
        super().__init__(app)
        self._sitting, self._routes, self._toy = sitting, routes, toy_name(sitting.toy)

    def draw(self, canvas: Canvas) -> None:
        person, won = self._sitting.person, climbed(self.app.memory, self._sitting.person)
        subtitle = f"{person}: beat each bot in a best of {BEST_OF} to meet the next. The toy is {self._toy}."
        draw_page(self.app, canvas, "Ladder", subtitle, self._routes.menu)
        for rung, bot in enumerate(LADDER):
            box = Box(150 + 80 * rung, 536 - 98 * rung, 660, 86)
            hints = counted(hints_on(rung), "hint") if hints_on(rung) else "no hints"
            note, is_next = f"{bot.blurb.rstrip('.')}  ·  {hints}", rung == min(won, len(LADDER) - 1)
            start = partial(start_rung, self._sitting, self._routes, rung)
            if rung <= won:
                self.app.button(box, bot.title, start, primary=is_next, size=24, note=note)
            else:
                _draw_locked(canvas, box, f"{bot.title}, after {LADDER[rung - 1].title}", note)
            if rung < won:
                canvas.emblem(STAR, complex(box.x - 34, box.centre.imag), 20, theme.ACCENT)


def _draw_locked(canvas: Canvas, box: Box, title: str, note: str) -> None:
    """Unlike a disabled button, it can be read."""
    canvas.panel(box, theme.PANEL, 12)
    canvas.text(title, box.centre - 14j, 22, theme.MUTED, True)
    canvas.text(note, box.centre + 18j, 16, theme.MUTED, width=box.width - 24)
