"""One try at a challenge: a game from its start position, judged after every action."""

from dataclasses import replace

from archsim.base.errors import IllegalAction, InputError
from archsim.game.challenges import piles
from archsim.game.challenges.challenge import DECIMALS, Challenge, Star, StarMeasure
from archsim.game.challenges.referee import BOT, PLAYER, ChallengeReferee
from archsim.game.game import Game
from archsim.physics.accuracy import Solver
from archsim.physics.simulator import Motion, Rest
from archsim.rules.actions import Action, Empty, Place
from archsim.rules.referee import ended
from archsim.rules.state import POOL, REMOVED, Dice, Outcome, State
from archsim.toy.spec.model import Toy

TRAPPED_BOT = "bot:careful"


class Attempt(Game):
    """One try at a challenge.

    It is over once it has an `outcome`, and `stars` is then 0 for a failure. `toy` replaces the challenge's own toy.
    """

    def __init__(
        self, challenge: Challenge, accuracy: str | Solver = "standard", toy: Toy | None = None, seed: int = 0
    ) -> None:
        players = ("You", TRAPPED_BOT) if challenge.goal.kind == "trap" else ("You",)
        super().__init__(toy or challenge.own_toy(), players, seed, PLAYER, accuracy)
        self.challenge, self.solved, self.misses, self.moves = challenge, False, 0, 0
        spare = list(range(len(self.toy.all_pieces)))
        self._build_start(spare)
        self.pool = self._take(spare, challenge.pool)
        self.referee = referee = ChallengeReferee(
            len(players),
            self.referee.colours,
            self.referee.pieces,
            cups=challenge.cups,
            to_empty=challenge.empty,
            bot_cups=challenge.goal.bot_cups,
            bot_pieces=tuple(spare),
        )
        owners = self.world.owners
        where = tuple(owners.get(piece, REMOVED if piece in spare else POOL) for piece in range(referee.pieces))
        self.state = referee.next_move(State("choose", PLAYER, PLAYER, where))
        self.steps = [replace(self.steps[0], state=self.state, poses=self.world.poses(), owners=owners)]
        self._swing_deg, self._rock_deg, self._all_by_hand = abs(self.world.tilt_deg), 0.0, True
        self._measures = self._measured()
        if self._goal_reached():
            raise InputError("goal: the start position already meets it.")

    @property
    def stars(self) -> int:
        return 1 + sum(map(self.meets, self.challenge.stars)) if self.solved else 0

    def meets(self, star: Star) -> bool:
        return self.measure(star.measure) <= star.at_most and (self._all_by_hand or not star.takes_real_hand)

    def measure(self, measure: StarMeasure) -> float:
        """The figure that a star is judged by, as the player's last move left it. Swings count as they happen."""
        swings: dict[StarMeasure, float] = {"swing_deg": self._swing_deg, "rock_deg": self._rock_deg}
        return round((self._measures | swings)[measure], DECIMALS)

    def progress(self) -> tuple[float, float]:
        """The goal's figure at the last rest, and its target."""
        goal, where, last = self.challenge.goal, self.state.where, self.steps[-1]
        match goal.kind:
            case "place" | "trap":
                return sum(where[piece] >= 0 for piece in self.pool), len(self.pool)
            case "level" | "lean":
                return self.measure("tilt_deg"), goal.target
            case "load":
                return self.measure("added_g"), goal.target
            case "stack":
                height_cm = piles.height_over_rim(self.world.geometry, last.poses, last.owners, self.challenge.cups)
                return round(height_cm, DECIMALS), goal.target
            case "hang":
                placed = [piece for piece in self.pool if piece in last.owners]
                return sum(piles.hangs(self.world.geometry, last.poses, p, last.owners[p]) for p in placed), goal.target
            case "empty":
                cups = set(self.challenge.empty)
                return len(cups - set(where)), len(cups)

    def _take(self, spare: list[int], counts: dict[str, int]) -> list[int]:
        kinds = self.toy.all_pieces
        taken = [p for shape, count in counts.items() for p in [p for p in spare if kinds[p].shape == shape][:count]]
        spare[:] = [piece for piece in spare if piece not in taken]
        return taken

    def _build_start(self, spare: list[int]) -> None:
        """Put the starting pieces in with the steady hand, so that the start is a position that stands by itself."""
        wanted = {}
        for index, move in enumerate(self.challenge.start):
            (piece,) = self._take(spare, {str(move.piece): 1})
            wanted[piece] = move.cup
            try:
                self.world.place(piece, move.cup, move.across_cm, None, move.angle_deg)
            except IllegalAction as error:
                raise InputError(f"start.{index}: {error}") from None
            if self.world.wait_for_rest().collapse:
                raise InputError(f"start.{index}: this {move.piece} fells the arch. Try another order.")
            if self.world.owners != wanted:
                raise InputError(f"start.{index}: with this {move.piece}, a piece does not stay in its cup.")

    def _carrying_out(self, action: Action) -> Motion[None]:
        if self.state.mover == BOT:
            yield from super()._carrying_out(action)
            return
        self._all_by_hand &= not isinstance(action, Place | Empty)
        lowest = highest = self.world.tilt_deg
        rise = drop = 0.0
        for seconds in super()._carrying_out(action):
            tilt = self.world.tilt_deg
            lowest, highest = min(lowest, tilt), max(highest, tilt)
            rise, drop = max(rise, tilt - lowest), max(drop, highest - tilt)
            # The longer of the two is the way to the new tilt. The shorter is the way back, which easing avoids.
            self._rock_deg = max(self._rock_deg, min(rise, drop))
            self._swing_deg = max(self._swing_deg, abs(tilt))
            yield seconds

    def _done(self, seat: int | None, action: Action, dice: Dice | None, rest: Rest | None) -> None:
        before = self.steps[-1].state
        super()._done(seat, action, dice, rest)
        if rest is None:
            return
        if seat == PLAYER:
            self.misses = max(self.misses, self.state.misses)
            self.moves += self.state.turns > before.turns
            self._measures = self._measured()
            self._swing_deg = max(self._swing_deg, self._measures["tilt_deg"])
        if self.collapse:
            self.solved = seat == BOT
            return
        failure = self._foul(seat)
        self.solved = not failure and self._goal_reached()
        if not (self.solved or failure or self.legal_actions()):
            failure = "the bot got its pieces on" if seat == BOT else "no move is left"
        if self.solved or failure:
            self.state = ended(self.state, Outcome("draw", None, failure or "the goal was reached"))

    def _foul(self, seat: int | None) -> str | None:
        if self.state.misses >= self.referee.rules.misses_allowed:
            return "the bot kept missing, and the arch stands" if seat == BOT else "too many pieces missed"
        return "a piece fell off the arch" if seat == PLAYER and self.state.spills else None

    def _goal_reached(self) -> bool:
        kind, (figure, target) = self.challenge.goal.kind, self.progress()
        return kind != "trap" and (figure <= target if kind == "level" else figure >= target)

    def _measured(self) -> dict[StarMeasure, float]:
        masses = self.world.geometry.piece_masses
        return {
            "misses": self.misses,
            "moves": self.moves + (self.state.removal and self.state.compartment is not None),  # a cup begun counts
            "added_g": sum(masses[piece] for piece in self.pool if self.state.where[piece] != POOL),
            "tilt_deg": abs(self.world.tilt_deg),
        }
