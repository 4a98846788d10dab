"""What one seat sees of a table at one moment. It is all plain values, and none of them tells the dice to come."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from archsim.game.challenges.prospects import StarState
from archsim.game.danger import ArchStrain, Outlook
from archsim.rules.state import Dice, State
from archsim.table.intents import Intent, Onward
from archsim.toy.position.poses import Grip, Poses

Tone = Literal["plain", "good", "warn", "bad"]
# How a held piece lies. It is "safe" only if it would stay when let go; "away" is out of reach, and would be put back.
Bearing = Literal["free", "touching", "unsteady", "safe", "pressing", "away"]
Mood = Literal["calm", "think", "watch", "wince", "gloat", "sad"]
Pointed = Literal["roll", "cups", "pool", "piece"]  # what the guide's pointer marks; it always means "click this"


class Remark(NamedTuple):
    """A sentence or two, and whether they are good news."""

    text: str = ""
    tone: Tone = "plain"


class Prompt(NamedTuple):
    """Who must do what; and under it a notice, a warning, or how to do it."""

    line: str
    remark: Remark
    by_rival: bool  # another seat decides, at the mover's risk
    points_at: Pointed | None


class Offer(NamedTuple):
    """A way on, in the players' words."""

    label: str
    intent: Onward


class Verdict(NamedTuple):
    """What the ending says."""

    line: str
    headline: str = ""
    why: str = ""
    stars: int | None = None  # out of three
    share: str = ""  # a result to copy and pass on


class TimeLeft(NamedTuple):
    """The clock, while it runs."""

    left_s: float
    full_s: int
    hurry: bool


class SteadyAim(NamedTuple):
    """Where the steady hand is, in the table's frame."""

    position: complex
    angle_deg: float
    lower: bool
    landing: complex | None  # where it would let go; None if it would be refused
    tone: Tone


class ReadyMove(NamedTuple):
    """What the person whose move it is has got ready."""

    by_hand: bool  # with the real hand
    cursor: int | None  # the marked compartment
    pile: tuple[int, ...]  # its pieces, from the top
    hinted: bool  # a hint's placement is lined up
    outlook: Outlook | None
    aim: SteadyAim | None


class Meter(NamedTuple):
    """A piece in a real hand."""

    state: Bearing
    borne: float  # the share of its weight that has come off the hand, from 0 to 1
    burden: float  # its force on the toy, in its own weight
    opens_in_s: float


class GuideCard(NamedTuple):
    """How far the guided game has come."""

    step: int  # from 0
    steps: int
    done: bool  # the step is over, and the game waits until one of the offers is taken
    remark: Remark  # what the step teaches, or how the last try went
    wanted_piece: int  # the one that "pool" points at
    outline: tuple[float, float, float] | None  # a pose of the wanted piece; it always means "put it like this"


class StarLine(NamedTuple):
    """One of a challenge's stars."""

    criterion: str
    figure: str  # how things stand, in a word or two; it may be empty
    state: StarState


class ChallengeCard(NamedTuple):
    """What a challenge asks."""

    title: str
    tip: str
    stars: tuple[StarLine, ...]  # all three, the goal first
    later_cups: tuple[int, ...]  # the bot's, or those to clear
    later_label: str


@dataclass(frozen=True)
class Moment:
    """`seat` is None for someone who only watches."""

    seat: int | None
    title: str  # the mode, and how far it has come
    names: tuple[str, ...]
    scores: tuple[str, ...]
    steady: frozenset[int]  # the people who have the steady hand for this match
    moods: tuple[Mood, ...]  # one for each name
    state: State
    turn_shown: State  # while dice tumble, the state before the roll, so that nothing gives it away
    misses_allowed: int
    poses: Poses
    strain: ArchStrain
    busy: bool  # something moves, or dice tumble
    fallen: bool
    dice: Dice | None
    tumble_s: float  # still to go
    cups: tuple[int, ...]  # that may be chosen or emptied
    colours: tuple[str, ...]  # that may be named
    pool: tuple[int, ...]
    picked: int
    cup_in_play: int | None
    piece_at_cup: complex | None  # where the piece in play is, once it has come to its cup
    waiting: Grip | None  # the picked piece over its cup's mouth, until a real hand takes it
    meter: Meter | None
    holding: bool  # this seat steers a piece
    ready: ReadyMove | None  # only while this seat must decide
    may: frozenset[type[Intent]]
    bumpers: tuple[int, ...]  # who may bump once all is at rest; at a shared screen, only the person whose move it is
    prompt: Prompt
    notice: str
    praise: str  # a word or two, for a moment after a gentle placement
    clock: TimeLeft | None
    hints_left: int | None  # None is no limit
    offers: tuple[Offer, ...]  # the main one first
    card: GuideCard | ChallengeCard | None
    verdict: Verdict | None  # once the game is over and all is at rest


class FallTrail(NamedTuple):
    """The last move and its fall, to be shown again."""

    poses: tuple[Poses, ...]
    fallen_at: int  # the place among them at which the fall was certain
    joint: int  # that gave way
