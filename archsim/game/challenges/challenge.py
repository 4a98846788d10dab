"""A challenge as its file gives it."""

import unicodedata
from collections import Counter
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from archsim.base.arguments import PathLike
from archsim.base.errors import InputError, brief, printable, suggestion
from archsim.files.versioned import Format, Stored
from archsim.toy.spec.bundled import bundled_toys
from archsim.toy.spec.model import Toy
from archsim.toy.spec.reading import load_toy

MOST_PIECES = 40  # The start, the pool and the bot may each have this many.
DECIMALS = 1  # figures are judged as they are shown
GoalKind = Literal["place", "level", "lean", "load", "stack", "hang", "empty", "trap"]
StarMeasure = Literal["misses", "moves", "added_g", "tilt_deg", "swing_deg", "rock_deg"]
_EMPTYING = ("empty", "level", "lean")  # the kinds in which cups may be emptied
# The key of a goal that holds its number.
_TARGETS = {"level": "within_deg", "lean": "to_deg", "load": "mass_g", "stack": "height_cm", "hang": "count"}


def _one_line(text: str) -> str:
    if not text.strip() or text != printable(text) or "\n" in text:
        raise ValueError("it must be one line of text, with no control characters")
    return text


def _piece_name(name: str) -> str:
    """The name as a toy spells it, whatever case, spaces and form of letters it was typed in."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def _by_piece_name(pool: dict[str, int]) -> dict[str, int]:
    named = {_piece_name(name): count for name, count in pool.items()}
    if len(named) < len(pool):
        raise ValueError("a piece is given twice, in different spellings")
    return named


# Strict, so that true is not taken for cup 1, nor "1.500" for a number.
_Cup = Annotated[int, Field(strict=True, ge=0)]
_Cups = Annotated[tuple[_Cup, ...], Field(max_length=200)]
_Count = Annotated[int, Field(strict=True, ge=1, le=MOST_PIECES)]
_Pool = Annotated[dict[str, _Count], AfterValidator(_by_piece_name)]
_Amount = Annotated[float, Field(strict=True, gt=0, le=10_000)]


class StoredMove(Stored):
    """Put a piece in a cup, as `Place` does; or, with no piece, empty the cup."""

    piece: Annotated[str, AfterValidator(_piece_name)] | None = None
    cup: _Cup
    across_cm: float = Field(default=0, strict=True, ge=-100, le=100)
    angle_deg: float = Field(default=0, strict=True, ge=-360, le=360)
    by_hand: bool = Field(default=False, strict=True)  # eased on, or lifted out piece by piece


_Moves = Annotated[tuple[StoredMove, ...], Field(max_length=MOST_PIECES)]


class Goal(Stored):
    """What earns the first star. Each kind has its own keys, and no others."""

    kind: GoalKind
    within_deg: _Amount | None = None
    to_deg: _Amount | None = None
    mass_g: _Amount | None = None
    height_cm: _Amount | None = None
    count: _Count | None = None
    bot_pool: _Pool = Field(default_factory=dict)
    bot_cups: _Cups = ()

    @property
    def target(self) -> float:
        return float(getattr(self, _TARGETS[self.kind])) if self.kind in _TARGETS else 0.0

    @model_validator(mode="after")
    def _has_its_keys(self) -> Self:
        needed = {"bot_pool", "bot_cups"} if self.kind == "trap" else {_TARGETS.get(self.kind, "kind")} - {"kind"}
        given = {key for key, value in self if value and key != "kind"}
        if given != needed:
            raise ValueError(f"a goal of the kind {self.kind} takes {' and '.join(sorted(needed)) or 'no other key'}")
        return self


class Star(Stored):
    """What earns one more star, once the goal is reached."""

    measure: StarMeasure
    at_most: float = Field(strict=True, ge=0, le=10_000)

    @property
    def takes_real_hand(self) -> bool:
        """The steady hand cannot ease a weight on or off."""
        return self.measure == "rock_deg"

    @model_validator(mode="after")
    def _counts_whole(self) -> Self:
        if self.measure in ("misses", "moves") and not self.at_most.is_integer():
            raise ValueError(f"{self.measure} are counted, so at_most must be a whole number")
        return self


class Challenge(Stored):
    """The pool goes into `cups`, piece by piece. After that, those in `empty` are emptied, or the bot moves."""

    title: Annotated[str, Field(max_length=32), AfterValidator(_one_line)]
    tip: Annotated[str, Field(max_length=140), AfterValidator(_one_line)]
    toy: str
    start: _Moves = ()
    pool: _Pool = Field(default_factory=dict)
    cups: _Cups = ()
    empty: _Cups = ()
    goal: Goal
    stars: tuple[Star, Star]
    solution: _Moves = ()
    careless: _Moves = ()

    def own_toy(self) -> Toy:
        """The named toy, with just the pieces that this challenge uses."""
        toy = _bundled(self.toy)
        counts = Counter(move.piece for move in self.start) + Counter(self.pool) + Counter(self.goal.bot_pool)
        kinds = (kind.model_copy(update={"count": counts[kind.shape]}) for kind in toy.pieces if counts[kind.shape])
        return toy.model_copy(update={"pieces": tuple(kinds)})


CHALLENGE = Format("archsim-challenge", "challenge", Challenge, 64 * 1024)


def load_challenge(path: PathLike) -> Challenge:
    """Read a challenge. Nothing is stepped, so a start that cannot stand is found only by an `Attempt`."""

    def checked(challenge: Challenge) -> Challenge:
        _check_names(challenge)
        _check_parts(challenge)
        return challenge

    return CHALLENGE.load(path, checked)


def _check_names(challenge: Challenge) -> None:
    if challenge.toy not in bundled_toys():
        raise InputError(
            f"toy: {brief(challenge.toy)} is not a bundled toy. {suggestion(challenge.toy, bundled_toys())}"
        )
    toy, goal = _bundled(challenge.toy), challenge.goal
    if toy.arch.solid:
        raise InputError(f"toy: {challenge.toy} has no cups to play in.")
    shapes = [kind.shape for kind in toy.pieces]
    moves = {"start": challenge.start, "solution": challenge.solution, "careless": challenge.careless}
    pieces = {key: [move.piece for move in row if move.piece is not None] for key, row in moves.items()}
    for key, names in (pieces | {"pool": list(challenge.pool), "goal.bot_pool": list(goal.bot_pool)}).items():
        for name in names:
            if name not in shapes:
                raise InputError(f"{key}: {challenge.toy} has no piece {brief(name)}. {suggestion(name, shapes)}")
    cups = {key: tuple(move.cup for move in row) for key, row in moves.items()}
    for key, numbers in (
        cups | {"cups": challenge.cups, "empty": challenge.empty, "goal.bot_cups": goal.bot_cups}
    ).items():
        if max(numbers, default=0) >= toy.arch.blocks:
            last = toy.arch.blocks - 1
            raise InputError(f"{key}: there is no cup {brief(max(numbers))}. Allowed: 0 to {last}.")


def _check_parts(challenge: Challenge) -> None:
    kind, filled = challenge.goal.kind, {move.cup for move in challenge.start}
    masses = {piece.shape: piece.mass_g for piece in _bundled(challenge.toy).pieces}
    pool_g, target = sum(masses[shape] * count for shape, count in challenge.pool.items()), challenge.goal.target
    faults = {
        "start: each entry needs a piece, and no by_hand": not all(
            move.piece and not move.by_hand for move in challenge.start
        ),
        "pool and cups: give both, or neither": bool(challenge.pool) != bool(challenge.cups),
        f"pool: a goal of the kind {kind} needs pieces to place": not (challenge.pool or challenge.empty),
        "empty: name the cups to be emptied": kind == "empty" and not challenge.empty,
        f"empty: a goal of the kind {kind} empties nothing": challenge.empty and kind not in _EMPTYING,
        "empty: each of these cups needs a piece in start": not set(challenge.empty) <= filled,
        "goal.count: the pool has fewer pieces than that": kind == "hang" and target > sum(challenge.pool.values()),
        f"goal.mass_g: the whole pool weighs only {pool_g:g} g": kind == "load" and target > round(pool_g, DECIMALS),
        "stars: the two are the same": challenge.stars[0] == challenge.stars[1],
        f"a pool has at most {MOST_PIECES} pieces": (
            max(sum(challenge.pool.values()), sum(challenge.goal.bot_pool.values())) > MOST_PIECES
        ),
    }
    for fault, found in faults.items():
        if found:
            raise InputError(f"{fault}.")


@cache
def _bundled(name: str) -> Toy:
    return load_toy(bundled_toys()[name])
