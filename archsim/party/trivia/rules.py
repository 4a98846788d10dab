"""The rules of the five-category trivia game."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from archsim.party.core import PartyGame, PartyMove

KINDS = ("yes/no", "open", "difficult", "estimate")
CATEGORIES, TRADE_PRICE = 5, 3
NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,9})?")


class Question(NamedTuple):
    """`kind` is one of KINDS."""

    kind: str
    text: str
    answer: str


class Card(NamedTuple):
    """Two or three questions, of which at most one is an estimate."""

    category: str
    questions: tuple[Question, ...]

    @property
    def estimate(self) -> Question | None:
        return next((question for question in self.questions if question.kind == "estimate"), None)


class Trivia(PartyGame):
    """Phases: choose; question, offer and judge for a card; guess, compare and steal for an attack; over."""

    SEATS = range(2, 9)

    def __init__(self, players: Sequence[str], deck: Sequence[Card], seed: int, first: int = 0) -> None:
        super().__init__(players, seed, first)
        self.deck = tuple(deck)
        self.categories = list(dict.fromkeys(card.category for card in deck))
        self.stack = self._shuffled(deck)  # its top is its start
        self.face_up: list[Card] = []
        self.discards: list[Card] = []
        self.hands: list[list[Card]] = [[] for _ in players]
        self.card: Card | None = None  # in play
        self.questions: list[Question] = []  # still to answer; the first is being asked
        self.offered: bool | None = None  # whether the questioner's offered answer is the true one
        self.correct: bool | None = None  # the screen's verdict on a yes or no, which the table may overrule
        self.turn = self.defender = self.thief = first
        self.guesses: list[str] = []  # the defender's, then the attacker's
        self.extra_turn = False
        self._start_turn(first)

    def held(self, seat: int, category: str) -> int:
        return sum(card.category == category for card in self.hands[seat])

    @property
    def reader(self) -> int:
        busy = (self.turn, self.defender) if self.phase in ("guess", "compare", "steal") else (self.turn,)
        return next(seat for seat in self.seats_after(self.turn) if seat not in busy)

    @property
    def closer(self) -> int | None:
        """Whose estimate is nearer the truth; None for a tie."""
        defender, attacker = (abs(Fraction(guess) - Fraction(self.questions[0].answer)) for guess in self.guesses)
        return None if defender == attacker else self.defender if defender < attacker else self.turn

    @property
    def victim(self) -> int:
        return self.turn if self.thief == self.defender else self.defender

    @property
    def actors(self) -> list[int]:
        match self.phase:
            case "offer" | "judge" | "compare":  # the questioner speaks for the table
                return [self.reader]
            case "guess":
                return [self.turn if self.guesses else self.defender]
            case "steal":
                return [self.thief]
            case "over":
                return []
        return [self.turn]

    def allows(self, move: PartyMove) -> bool:
        if self.phase == "guess" and len(move) == 2 and move[0] == "guess":
            return isinstance(move[1], str) and bool(NUMBER.fullmatch(move[1]))
        return super().allows(move)

    def legal_moves(self) -> list[PartyMove]:
        """("guess", "0") stands for any number."""
        match self.phase:
            case "choose":
                return [*(("pick", index) for index in range(len(self.face_up))), *self._trades(), *self._attacks()]
            case "question":
                kind = self.questions[0].kind
                moves: list[PartyMove] = [("say", True), ("say", False)]
                if kind != "yes/no" and self.offered is None:
                    moves = [("reveal",), ("help",)] if kind == "difficult" else [("reveal",)]
                return moves + [("skip", name) for name in self.categories if self.held(self.turn, name) > 1]
            case "offer" | "judge":
                return [(self.phase, True), (self.phase, False)]
            case "guess":
                return [("guess", "0")]
            case "compare":
                return [("award", seat) for seat in (self.defender, self.turn, None)]
            case "steal":
                return [("steal", name) for name in self.categories if self.held(self.victim, name)]
        return []

    def _trades(self) -> list[PartyMove]:
        plenty = [name for name in self.categories if self.held(self.turn, name) >= TRADE_PRICE]
        stocked = {card.category for card in self.discards + self.stack} if plenty else set()
        return [("trade", give, get) for give in plenty for get in self.categories if get != give and get in stocked]

    def _attacks(self) -> list[PartyMove]:
        if len(self.players) < 3 or not self.hands[self.turn] or not any(card.estimate for card in self.stack):
            return []
        return [("attack", seat) for seat, hand in enumerate(self.hands) if hand and seat != self.turn]

    def _start_turn(self, seat: int) -> None:
        self.phase, self.turn = "choose", seat
        while len(self.face_up) < 2 and self.stack:
            self.face_up.append(self.stack.pop(0))
        scores = [(len({card.category for card in hand}), len(hand)) for hand in self.hands]
        if max(scores)[0] == CATEGORIES or not self.face_up:
            self.phase, self.winners = "over", [seat for seat, score in enumerate(scores) if score == max(scores)]

    def _end_turn(self, news: str, pile: list[Card]) -> None:
        assert self.card
        pile.append(self.card)
        again, self.card, self.extra_turn = self.extra_turn, None, False
        self.news = f"{news} An unaided difficult answer earns another turn." if again else news
        self._start_turn(self.turn if again else self.seats_after(self.turn)[0])

    def _pick(self, index: int) -> None:
        self.card, self.news = self.face_up.pop(index), ""
        self.questions = [question for question in self.card.questions if question.kind != "estimate"]
        self._ask()

    def _ask(self) -> None:
        self.phase, self.offered, self.correct = "question", None, None
        if not self.questions:
            self._end_turn(f"{self.players[self.turn]} wins the card.", self.hands[self.turn])

    def _help(self) -> None:
        self.phase = "offer"

    def _offer(self, truthful: bool) -> None:
        self.phase, self.offered = "question", truthful

    def _say(self, yes: bool) -> None:
        self.phase = "judge"
        self.correct = yes == (self.questions[0].answer == "yes" if self.offered is None else self.offered)

    def _reveal(self) -> None:
        self.phase = "judge"

    def _judge(self, right: bool) -> None:
        if not right:
            self._end_turn(f"{self.players[self.turn]} misses, and the card leaves the game.", self.discards)
            return
        self.extra_turn |= self.questions.pop(0).kind == "difficult" and self.offered is None
        self._ask()

    def _skip(self, category: str) -> None:
        self.discards.append(_take(self.hands[self.turn], category))
        self.questions.pop(0)
        self._ask()

    def _trade(self, give: str, get: str) -> None:
        hand = self.hands[self.turn]
        hand.append(_take(self.discards if any(card.category == get for card in self.discards) else self.stack, get))
        self.discards += [_take(hand, give) for _ in range(TRADE_PRICE)]
        self.news = f"{self.players[self.turn]} trades for {get}."
        self._start_turn(self.turn)

    def _attack(self, seat: int) -> None:
        self.card = self.stack.pop(next(index for index, card in enumerate(self.stack) if card.estimate))
        assert self.card.estimate
        self.phase, self.defender, self.questions, self.guesses, self.news = "guess", seat, [self.card.estimate], [], ""

    def _guess(self, number: str) -> None:
        self.guesses.append(number)
        self.phase = "guess" if len(self.guesses) < 2 else "compare"

    def _award(self, seat: int | None) -> None:
        if seat is None:
            self._end_turn("A tie: nobody steals.", self.discards)
        else:
            self.phase, self.thief = "steal", seat

    def _steal(self, category: str) -> None:
        self.hands[self.thief].append(_take(self.hands[self.victim], category))
        self._end_turn(f"{self.players[self.thief]} steals {category} from {self.players[self.victim]}.", self.discards)


def _take(pile: list[Card], category: str) -> Card:
    return pile.pop(next(index for index, card in enumerate(pile) if card.category == category))
