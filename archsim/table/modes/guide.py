"""The guided first game: five steps, each tried until it is done or skipped."""

from collections.abc import Callable
from functools import partial

from archsim.game.game import Game
from archsim.rules.actions import Choose, Hold, Place, Roll
from archsim.table.intents import GoOn, Onward, Retry, SkipStep
from archsim.table.live_game import LiveGame
from archsim.table.memory import Memory
from archsim.table.modes import guide_positions as positions
from archsim.table.modes.guide_cues import Stage, cue_for, is_hook, wanted_piece
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.mode import Cue, Mode
from archsim.table.moment import GuideCard, Offer, Remark, Verdict
from archsim.table.plan import MovePlan
from archsim.table.settings import TableSettings

NEXT, AGAIN = Offer("Next", GoOn()), Offer("Try again", Retry())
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


class Guide(Mode):
    """A failed try goes back to where its step began, with a tip."""

    saved = may_bump = False
    hints = 0

    def __init__(self, settings: TableSettings, memory: Memory) -> None:
        super().__init__(settings, memory)
        self._stage, self._remark = Stage.ROLL, Remark(INTRODUCTIONS[Stage.ROLL])
        self._skipped = self._finished = False
        self._pause: tuple[str, tuple[Offer, ...]] | None = None  # after a piece has landed: a headline, and ways on
        self._judged = 0  # steps of the game

    @property
    def paused(self) -> bool:
        return self._pause is not None

    def title(self, game: Game) -> str:
        return "Guide"

    def keep(self, game: Game, save: str) -> None:
        if not self.memory.now.guide_offered:
            self.memory.remember(guide_offered=True)

    def next_game(self) -> Game:
        game = STARTS[self._stage]()
        self._judged = len(game.steps)
        return game

    def is_over(self, game: Game) -> bool:
        return self._finished

    def verdict(self, game: Game) -> Verdict:
        why = "In a real game you take turns, and on ARCH RIVAL the next player chooses your compartment."
        headline = "That was the guide" if self._skipped else "You are ready"
        return Verdict("Don't be the one who makes it fall.", headline, why)

    def offers_in_play(self) -> tuple[Offer, ...]:
        return self._pause[1] if self._pause else (Offer("Skip step", SkipStep()),)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        return (Offer("Play a game", GoOn()),)

    def follow(self, intent: Onward) -> Mode | None:
        if self._finished:  # it leads to the ladder's first rung, with the hand that it ended with
            return LadderMatch(self.settings, self.memory, 0, self.settings.person)
        self._skipped |= isinstance(intent, SkipStep)
        if isinstance(intent, Retry):
            self._enter(self._stage)
        elif self._stage < Stage.HOOK:
            self._enter(Stage(self._stage + 1))
        else:
            self._finished = True
            return None if self._pause else self  # after a skip, a piece may still be in the hand
        return self

    def cue(self, live: LiveGame, plan: MovePlan) -> Cue:
        if self._pause:
            return Cue(self._pause[0], f"Click {self._pause[1][0].label}, or press Enter.")
        return cue_for(self._stage, live, plan)

    def card(self, live: LiveGame) -> GuideCard:
        stage, outline = self._stage, None
        if stage == Stage.HOOK and not self._pause:
            x, y, angle_deg = positions.hanging_pose(live.game.world.geometry, live.poses, positions.HIGH_CUP).tolist()
            outline = x, y, angle_deg
        return GuideCard(int(stage), len(Stage), self.paused, self._remark, wanted_piece(stage), outline)

    def starts_again(self, live: LiveGame) -> bool:
        game = live.game
        if len(game.steps) == self._judged:
            return False
        self._judged, action, tip = len(game.steps), game.steps[-1].action, ""
        if isinstance(action, Place | Hold):
            self.first_piece = action.piece  # it stays picked for the next try
            tip = self._fault_in_placing(game)
            if not tip:
                self._praise(live)
        elif self._stage == Stage.STRAIN and game.state.compartment != positions.HIGH_CUP:
            tip = "That is the low side: more weight there tilts it further. Try the high side."
        else:
            self._enter(Stage(self._stage + 1))
        if tip:
            self._remark = Remark(tip, "warn")
        return bool(tip)

    def _fault_in_placing(self, game: Game) -> str:
        """A tip for the next try; empty if the piece went where it should."""
        (before, step), hanging = game.steps[-2:], self._stage == Stage.HOOK
        if game.collapse:
            return "The arch fell, so here it is again. Go slowly, and stop when the meter is green."
        if step.put_away:
            return "You put it back, which costs nothing. Take it again when you are ready."
        if step.state.pieces_placed == before.state.pieces_placed:
            how = "Keep a hook's long leg" if hanging else "Let go"
            return f"A miss: it did not stay in. {how} inside the compartment."
        if hanging and not is_hook(game, self.first_piece):
            return "That would do in a game, but only a hook can hang. Pick the hook this time."
        if hanging and not positions.hangs(game.world.geometry, step.poses, self.first_piece, positions.HIGH_CUP):
            return "It is in, but it does not hang. Bring it down with a leg on each side of the rim."
        return ""

    def _praise(self, live: LiveGame) -> None:
        before, step = live.game.steps[-2:]
        if self._stage == Stage.HOOK:
            tilts = f"The tilt went from {before.poses.tilt_deg:.0f}° to {step.poses.tilt_deg:.0f}°."
            self._stop("It hangs!", f"A hook on the rim counts as in. {tilts}", (Offer("Finish", GoOn()),))
        elif isinstance(step.action, Hold):
            landing = positions.landing_of(live.game.world.geometry, live.trail)
            self._stop(*LANDINGS[landing], (NEXT,) if landing == "eased" else (NEXT, AGAIN))
        else:
            self._stop("It is in", "The steady hand did the work. The real one can be gentler still.", (NEXT, AGAIN))

    def _enter(self, stage: Stage) -> None:
        if stage != self._stage:
            self.first_piece = 0
        self._stage, self._remark, self._pause = stage, Remark(INTRODUCTIONS[stage]), None

    def _stop(self, headline: str, remark: str, ways: tuple[Offer, ...]) -> None:
        """A second way is another try, which is offered when it could have gone better."""
        self._pause, self._remark = (headline, ways), Remark(remark, "good" if len(ways) == 1 else "warn")
