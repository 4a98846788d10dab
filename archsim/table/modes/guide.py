"""The guided first game: a few steps, each tried until it is done or skipped. It ends with the weakest bot's fall."""

from archsim.game.bots.ladder import LADDER
from archsim.game.game import Game
from archsim.rules.actions import Choose, Hold, Place, Roll
from archsim.table.intents import GoOn, Onward, Retry, SkipStep
from archsim.table.live_game import LiveGame
from archsim.table.memory import Memory
from archsim.table.modes import guide_positions as positions
from archsim.table.modes.guide_cues import Stage, cue_for, outline_for, wanted_piece
from archsim.table.modes.ladder import LadderMatch
from archsim.table.modes.mode import Cue, Mode
from archsim.table.moment import GuideCard, Offer, Remark, Verdict
from archsim.table.plan import MovePlan
from archsim.table.settings import TableSettings

NEXT, AGAIN = Offer("Next", GoOn()), Offer("Try again", Retry())
INTRODUCTIONS = {
    Stage.ROLL: "Only friction holds this arch up. Whoever makes it fall loses.",
    Stage.CHOOSE: "The dice say how many pieces, and which colour of cup.",
    Stage.EASE: "A dropped piece rocks the arch, so be gentle.",
    Stage.TURN: "Turn a piece to make it fit. Stand the bar on its end.",
    Stage.STRAIN: "A few turns on, it leans. The crack shows where it would give way.",
    Stage.HOOK: "A piece on the rim counts too. Hang the hook there.",
    Stage.RIVAL: "When your rival rolls ARCH RIVAL, you choose the cup. Be nasty.",
}
LANDINGS: dict[positions.LetGoStyle, tuple[str, str]] = {
    "eased": ("Gently done!", "The arch had its weight before you let go. That is the whole knack."),
    "early": ("In, but a little early", "Keep going until the ring is green, and only then let go."),
    "dropped": ("In, but you dropped it", "A loaded arch may not survive that. Let go when the ring is green."),
    "pressed": ("In, but you pressed", "Pressing loads the arch too. Stop as soon as the ring is green."),
}


class Guide(Mode):
    """A failed try goes back to where its step began, with a tip."""

    saved = may_bump = False
    hints = 0

    def __init__(self, settings: TableSettings, memory: Memory) -> None:
        super().__init__(settings, memory)
        self._stage, self._remark = Stage.ROLL, Remark(INTRODUCTIONS[Stage.ROLL])
        self._skipped_to_end = False
        self._pause: tuple[str, tuple[Offer, ...]] | None = None  # after a piece has landed: a headline, and ways on
        self._judged = 0  # steps of the game
        self._first_cup = positions.FIRST_CUP

    @property
    def paused(self) -> bool:
        return self._pause is not None

    def title(self, game: Game) -> str:
        return "Guide"

    def keep(self, game: Game, save: str) -> None:
        if not self.memory.now.guide_offered:
            self.memory.remember(guide_offered=True)

    def next_game(self) -> Game:
        first_two_turns = Roll(), Choose(self._first_cup), Place(positions.CUBE), Roll()
        match self._stage:
            case Stage.TURN:
                game = positions.opening(*first_two_turns, first=1)  # so that the second turn is the player's
            case Stage.STRAIN:
                game = positions.strained()
            case Stage.HOOK:
                game = positions.strained(Choose(positions.HIGH_CUP))
            case Stage.RIVAL:
                game = positions.at_the_brink()
            case stage:
                game = positions.opening(*first_two_turns[:stage])
        self._judged = len(game.steps)
        return game

    def is_over(self, game: Game) -> bool:
        return self._skipped_to_end or (self._stage == Stage.RIVAL and game.collapse is not None)

    def verdict(self, game: Game) -> Verdict:
        if self._skipped_to_end:
            return Verdict("Don't be the one who makes it fall.", "That was the guide", "Now try a real game.")
        return Verdict("You are ready for a real game.", why="You chose the cup, but whoever places the piece loses.")

    def offers_in_play(self) -> tuple[Offer, ...]:
        return self._pause[1] if self._pause else (Offer("Skip step", SkipStep()),)

    def offers_after(self, game: Game) -> tuple[Offer, ...]:
        return (Offer(f"Play {LADDER[0].title}", GoOn()),)

    def follow(self, intent: Onward) -> Mode:
        if self._stage < Stage.RIVAL:
            self._enter(self._stage if isinstance(intent, Retry) else Stage(self._stage + 1))
        elif isinstance(intent, SkipStep):
            self._skipped_to_end = True
        else:
            return LadderMatch(self.settings, self.memory, 0, self.settings.person)
        return self

    def cue(self, live: LiveGame, plan: MovePlan) -> Cue:
        return Cue(self._pause[0], "Enter goes on.") if self._pause else cue_for(self._stage, live, plan)

    def card(self, live: LiveGame) -> GuideCard:
        pose = None if self._pause else outline_for(self._stage, live)
        outline = None if pose is None else (float(pose[0]), float(pose[1]), float(pose[2]))
        return GuideCard(int(self._stage), len(Stage), self.paused, self._remark, wanted_piece(self._stage), outline)

    def starts_again(self, live: LiveGame) -> bool:
        game = live.game
        if len(game.steps) == self._judged:
            return False
        self._judged, action, tip = len(game.steps), game.steps[-1].action, ""
        if self._stage == Stage.RIVAL:
            if game.state.decider == 0 and not isinstance(action, Roll):
                tip = "It stood. Weight on the side that is low already would tilt it further."
        elif isinstance(action, Place | Hold):
            self.first_piece = action.piece  # it stays picked for the next try
            tip = self._fault_in_placing(live, action.piece)
            if not tip:
                self._praise(live)
        elif self._stage == Stage.STRAIN and game.state.compartment != positions.HIGH_CUP:
            tip = "That is the low side: more weight there tilts it further."
        else:
            if self._stage == Stage.CHOOSE:
                self._first_cup = game.state.chosen_compartment
            self._enter(Stage(self._stage + 1))
        if tip:
            self._remark = Remark(tip, "warn")
        return bool(tip)

    def _fault_in_placing(self, live: LiveGame, piece: int) -> str:
        """A tip for the next try; empty if the piece went where it should."""
        game, outline = live.game, outline_for(self._stage, live)
        (before, step), kinds = game.steps[-2:], game.toy.all_pieces
        shape = kinds[wanted_piece(self._stage)].shape
        if game.collapse:
            return "The arch fell, so here it is again. Go gently."
        if step.put_away:
            return "You put it back, which costs nothing."
        if step.state.pieces_placed == before.state.pieces_placed:
            return "A miss: it did not stay in the cup."
        if outline is None:
            return ""
        if kinds[piece].shape != shape:
            return f"That would do in a game, but use the {shape} this time."
        if self._stage == Stage.HOOK:
            hangs = positions.hangs(game.world.geometry, step.poses, piece)
            return "" if hangs else "It is in, but it does not hang. It needs a leg on each side of the rim."
        stands = positions.matches(shape, step.poses.pieces[piece, 2], outline)
        return "" if stands else "It is in, but it does not stand. Turn it upright, and set it in gently."

    def _praise(self, live: LiveGame) -> None:
        if self._stage == Stage.HOOK:
            self._stop("It hangs!", "Weight on the high side brought it back, and the crack has shrunk.", (NEXT,))
        elif self._stage == Stage.TURN:
            self._stop("It stands!", "Turned well, more pieces fit in a cup.", (NEXT,))
        elif isinstance(live.game.steps[-1].action, Hold):
            landing = positions.landing_of(live.game.world.geometry, live.trail)
            self._stop(*LANDINGS[landing], (NEXT,) if landing == "eased" else (NEXT, AGAIN))
        else:
            self._stop("It is in!", "You aim, and the steady hand does the rest.", (NEXT,))

    def _enter(self, stage: Stage) -> None:
        if stage != self._stage:
            self.first_piece = positions.BAR
        self._stage, self._remark, self._pause = stage, Remark(INTRODUCTIONS[stage]), None

    def _stop(self, headline: str, remark: str, ways: tuple[Offer, ...]) -> None:
        """A second way is another try, which is offered when it could have gone better."""
        self._pause, self._remark = (headline, ways), Remark(remark, "good" if len(ways) == 1 else "warn")
