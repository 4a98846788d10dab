"""The guided first game: five steps, each tried until it is done or skipped."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from archsim.game.game import Game
from archsim.render.paint import theme
from archsim.render.paint.canvas import Box, Canvas
from archsim.rules.actions import Choose, Hold, Place, Roll
from archsim.screen.scenes.mode import Mode, NextStep, Verdict
from archsim.screen.scenes.modes import lesson_positions as positions
from archsim.screen.scenes.modes.ladder import LadderMatch
from archsim.screen.scenes.modes.lesson_prompts import Prompt, Stage, is_hook, prompt_for
from archsim.screen.scenes.play import layout
from archsim.screen.scenes.play.scene import PlayScene
from archsim.screen.scenes.sitting import Routes, TableSettings
from archsim.toy.position.poses import placed

COUNTER, SKIP, REMARK = Box(204, 84, 420, 40), Box(632, 84, 148, 40), Box(198, 130, 400, 54)
STARTS: dict[Stage, Callable[[], Game]] = {
    Stage.ROLL: positions.opening,
    Stage.CHOOSE: partial(positions.opening, Roll()),
    Stage.EASE: partial(positions.opening, Roll(), Choose(7)),
    Stage.STRAIN: positions.strained,
    Stage.HOOK: partial(positions.strained, Choose(positions.HIGH_CUP)),
}
INTRODUCTIONS = {
    Stage.ROLL: "Only friction holds this arch, and its base rocks. Whoever makes it fall loses.",
    Stage.CHOOSE: "The dice say how many pieces go in, and into which colour: 1, purple.",
    Stage.EASE: "A dropped piece rocks the arch. Ease it on, until the arch has its weight.",
    Stage.STRAIN: "Here is an arch a few turns on. A joint glows amber, then red, before it gives way.",
    Stage.HOOK: "Weight on the high side brings it back. Hang a hook on the rim, in the yellow outline.",
}
LANDINGS: dict[positions.LetGoStyle, tuple[str, str]] = {
    "eased": ("Gently done!", "The arch had its weight before you let go. That is the whole knack."),
    "early": ("It is in, but a little early", "Go on down until the meter is green, and only then let go."),
    "dropped": (
        "It is in, but you dropped it",
        "A loaded arch may not survive that. Lower it until the meter is green.",
    ),
    "pressed": ("It is in, but you pressed", "Pressing loads the arch too. Stop as soon as the meter is green."),
}


def start_lesson(sitting: TableSettings, routes: Routes) -> None:
    Lesson(sitting, routes).start(Stage.ROLL)


class Lesson(Mode):
    """A failed try goes back to where its step began, with a tip."""

    saved = may_bump = False
    hints = 0

    def __init__(self, sitting: TableSettings, routes: Routes) -> None:
        super().__init__(NextStep("Skip the guide", routes.menu))
        self._sitting, self._routes = sitting, routes
        sitting.seat_alone(routes.app.memory.now.steady_hand)
        self.stage, self.remark = Stage.ROLL, ("", theme.INK)
        self._skipped = self._finished = False
        self._pause: tuple[str, list[NextStep]] | None = None  # after a piece has landed: a headline, and the ways on
        self._judged = 0  # steps of the game
        self._piece = 0  # stays picked for the next try

    def start(self, stage: Stage, tip: str | None = None) -> None:
        game = STARTS[stage]()
        self._enter(stage)
        self.remark = (tip, theme.WARN) if tip else self.remark
        self._judged = len(game.steps)
        self._routes.play(game, self)
        if isinstance(play := self._routes.app.scene, PlayScene):
            play.controls.piece = self._piece

    def is_over(self, game: Game) -> bool:
        return self._finished

    def verdict(self, game: Game) -> Verdict:
        why = "In a real game you take turns, and on ARCH RIVAL the next player chooses your compartment."
        headline = "That was the guide" if self._skipped else "You are ready"
        return Verdict("Don't be the one who makes it fall.", NextStep("Play a game", self._play), None, headline, why)

    def instruction(self, play: PlayScene) -> str:
        return self._prompt(play).what

    def advice(self, play: PlayScene) -> str:
        return self._prompt(play).how

    def update(self, play: PlayScene, seconds: float) -> None:
        if not play.live.busy and len(play.game.steps) > self._judged:
            self._judged = len(play.game.steps)
            self._judge(play)

    def _judge(self, play: PlayScene) -> None:
        game, step = play.game, play.game.steps[-1]
        if isinstance(step.action, Place | Hold):
            self._piece = step.action.piece
            self._judge_placing(play)
        elif self.stage == Stage.STRAIN and game.state.compartment != positions.HIGH_CUP:
            self.start(self.stage, "That is the low side: more weight there tilts it further. Try the high side.")
        else:
            self._enter(Stage(self.stage + 1))

    def _judge_placing(self, play: PlayScene) -> None:
        game, stage, geometry = play.game, self.stage, play.painter.geometry
        before, step = game.steps[-2:]
        onward, again = NextStep("Next", self._go_on), NextStep("Try again", partial(self.start, stage))
        if game.collapse:
            self.start(stage, "The arch fell, so here it is again. Go slowly, and stop when the meter is green.")
        elif step.put_away:
            self.start(stage, "You put it back, which costs nothing. Take it again when you are ready.")
        elif step.state.pieces_placed == before.state.pieces_placed:
            inside = (
                "Keep a hook's long leg inside the compartment."
                if stage == Stage.HOOK
                else "Let go inside the compartment."
            )
            self.start(stage, f"A miss: it did not stay in. {inside}")
        elif stage == Stage.EASE and isinstance(step.action, Hold):
            landing = positions.landing_of(geometry, play.live.trail)
            self._stop(*LANDINGS[landing], [onward] if landing == "eased" else [onward, again])
        elif stage == Stage.EASE:
            self._stop("It is in", "The steady hand did the work. The real one can be gentler still.", [onward, again])
        elif not is_hook(play, self._piece):
            self.start(stage, "That would do in a game, but only a hook can hang. Pick the hook this time.")
        elif positions.hangs(geometry, step.poses, self._piece, positions.HIGH_CUP):
            tilts = f"The tilt went from {before.poses.tilt_deg:.0f}° to {step.poses.tilt_deg:.0f}°."
            self._stop("It hangs!", f"A hook on the rim counts as in. {tilts}", [NextStep("Finish", self._go_on)])
        else:
            self.start(stage, "It is in, but it does not hang. Bring it down with a leg on each side of the rim.")

    def _enter(self, stage: Stage) -> None:
        if stage != self.stage:
            self._piece = 0
        self.stage, self.remark, self._pause = stage, (INTRODUCTIONS[stage], theme.INK), None

    def _stop(self, headline: str, remark: str, ways: list[NextStep]) -> None:
        """A second way is another try, which is offered when it could have gone better."""
        self._pause, self.remark = (headline, ways), (remark, theme.GOOD if len(ways) == 1 else theme.WARN)

    def _go_on(self) -> None:
        if self.stage < Stage.HOOK:
            self.start(Stage(self.stage + 1))
            return
        if not self._pause:
            self.start(self.stage)  # a piece may still be in the hand
        self._finished, self.leave = True, NextStep("Menu", self._routes.menu)

    def _skip(self) -> None:
        self._skipped = True
        self._go_on()

    def _play(self) -> None:
        """On the ladder's first rung, with the hand that the lesson ended with."""
        LadderMatch(self._sitting, self._routes, 0, self._sitting.person).next_game()

    def _prompt(self, play: PlayScene) -> Prompt:
        if self._pause:
            return Prompt(self._pause[0], f"Click {self._pause[1][0].label}, or press Enter.")
        return prompt_for(self.stage, play)

    def draw(self, play: PlayScene, canvas: Canvas) -> None:
        if play.game.collapse:
            return
        self._draw_counter(canvas)
        text, colour = self.remark
        canvas.panel(REMARK, theme.PANEL)
        canvas.panel(REMARK, theme.FAINT if colour == theme.INK else colour, line=2)
        canvas.paragraph(text, REMARK.grown(-4), 17, colour)
        if self._pause:
            self._draw_ways(play, canvas, self._pause[1])
            return
        play.app.button(SKIP, "Skip step", self._skip, pygame.K_k, size=15)
        if self.stage == Stage.HOOK:
            self._draw_ghost(play, canvas)
        swell = 0 if play.app.memory.now.reduced_motion else round(2 * math.sin(5 * play.app.clock_s))
        for box in self._prompt(play).rings:
            ring = box.grown(5 + swell)
            canvas.panel(ring, theme.INK, ring.width / 2 if box.width == box.height else 14, 3)

    def _draw_counter(self, canvas: Canvas) -> None:
        canvas.panel(COUNTER, theme.PANEL, 10)
        left = complex(COUNTER.x + 14, COUNTER.centre.imag)
        canvas.text(f"Step {self.stage + 1} of {len(Stage)}", left, 17, bold=True, align=0)
        for stage in Stage:
            done = stage < self.stage or (stage == self.stage and self._pause)
            colour = theme.GOOD if done else theme.ACCENT if stage == self.stage else theme.RAISED
            canvas.panel(Box(left.real + 112 + 57 * stage, left.imag - 5, 52, 10), colour, 5)

    def _draw_ways(self, play: PlayScene, canvas: Canvas, ways: list[NextStep]) -> None:
        """In place of Roll."""
        app, box = play.app, layout.CONTROLS
        app.buttons = [button for button in app.buttons if button.box != box]
        app.button(box, *ways[0], primary=True, size=30)
        if len(ways) > 1:
            app.button(SKIP, *ways[1], pygame.K_t, size=15)

    def _draw_ghost(self, play: PlayScene, canvas: Canvas) -> None:
        geometry = play.painter.geometry
        pose = positions.hanging_pose(geometry, play.live.poses, positions.HIGH_CUP)
        outline = play.close_up.camera.outline_on_stage(placed(geometry.shapes[positions.HOOK].outline, pose))
        if all(map(layout.CLOSE_UP.holds, outline.tolist())):
            canvas.stroke(outline, theme.ACCENT, 3, closed=True)
