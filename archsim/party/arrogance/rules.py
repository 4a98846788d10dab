"""The rules of Arrogance."""

from collections.abc import Sequence
from typing import NamedTuple

from archsim.base.errors import InputError
from archsim.party.core import PartyGame, PartyMove

TOKENS, PENALTY, MAX_ROUNDS = 90, 2, 20
SPINNER = ("easy", "hard", "easy", "head-to-head", "hard", "easy", "hard", "head-to-head")
SECONDS = {"easy": 30, "hard": 60}


class Topics(NamedTuple):
    """A card: one topic of each level."""

    easy: str
    hard: str


def teams_of(people: Sequence[str]) -> tuple[str, ...]:
    """More than six people are dealt into teams of at least two."""
    count = len(people) if len(people) <= 6 else min(len(people) // 2, 6)
    return tuple(" & ".join(people[team::count]) for team in range(count))


class Arrogance(PartyGame):
    """Phases: spin, duel (naming the opponent), bid, ready, listing, race, volley (the tiebreak's two), over."""

    SEATS = range(2, 7)

    def __init__(
        self, players: Sequence[str], deck: Sequence[Topics], seed: int, first: int = 0, rounds: int = 3
    ) -> None:
        super().__init__(players, seed, first)
        if not 1 <= rounds <= MAX_ROUNDS:
            raise InputError(f"{rounds} rounds is not possible. Allowed: 1 to {MAX_ROUNDS}.")
        self.deck, self.rounds = tuple(deck), rounds
        self.tokens = [TOKENS // len(players)] * len(players)
        self.out: set[int] = set()
        self.round, self.sector = 1, 0
        self.stack: list[Topics] = []
        self.tied: list[int] = []
        self._new_topic(first)

    @property
    def reader(self) -> int | None:
        """Who reads out the tiebreak; None leaves it to the screen."""
        return next((seat for seat in self.seats_after(self.spinner) if seat not in self.tied), None)

    @property
    def actors(self) -> list[int]:
        if self.phase in ("ready", "listing"):
            assert self.bidder is not None
            return [self.bidder]
        return {"race": self.tied, "over": []}.get(self.phase, [self.turn])

    def legal_moves(self) -> list[PartyMove]:
        match self.phase:
            case "spin":
                return [("spin",)]
            case "duel":
                return [("duel", seat, level) for seat in self.bidding if seat != self.spinner for level in SECONDS]
            case "bid":
                moves: list[PartyMove] = [("raise", count) for count in range(1, self.tokens[self.turn] + 1)]
                if self.bidder is not None:
                    moves += [("challenge", seat) for seat in self.bidding if seat != self.bidder]
                    if len(self.bidding) > 2:
                        moves.append(("pass",))
                return moves
            case "ready":
                return [("start",)]
            case "listing":
                moves = [("tally", change) for change in (1, -1) if 0 <= self.tally + change <= self.bid]
                return [*moves, ("settle",), ("tick",)] if self.seconds_left else [*moves, ("settle",)]
            case "race":
                return [("race", seat) for seat in self.tied]
            case "volley":
                return [("answered",), ("stumped",)]
        return []

    def _new_topic(self, spinner: int) -> None:
        self.phase, self.spinner, self.turn = "spin", spinner, spinner
        self.bidding = [seat for seat in range(len(self.players)) if seat not in self.out]
        self.head_to_head, self.level, self.topic = False, "easy", ""
        self.bid = self.forfeits = self.tally = self.seconds_left = 0
        self.bidder: int | None = None
        self.challenger: int | None = None

    def _draw(self) -> None:
        self.stack = self.stack or self._shuffled(self.deck)
        self.topic = getattr(self.stack.pop(), self.level)

    def _spin(self) -> None:
        self.sector, self.news = int(self._rng.random() * len(SPINNER)), ""
        self.head_to_head = SPINNER[self.sector] == "head-to-head"
        self.phase = "duel" if self.head_to_head else "bid"
        if not self.head_to_head:
            self.level = SPINNER[self.sector]
            self._draw()

    def _duel(self, opponent: int, level: str) -> None:
        self.phase, self.bidding, self.level = "bid", [self.spinner, opponent], level

    def _raise(self, count: int) -> None:
        self.tokens[self.turn] -= count
        self.bid, self.bidder = self.bid + count, self.turn
        self._next_bidder()
        if self.head_to_head and not self.tokens[self.turn]:
            self._challenge(self.turn)  # outbidding someone who has run out means playing the topic

    def _pass(self) -> None:
        paid = min(self.tokens[self.turn], 1)
        self.tokens[self.turn] -= paid
        self.forfeits += paid
        self.bidding.remove(self.turn)
        self._next_bidder()

    def _next_bidder(self) -> None:
        self.turn = next(seat for seat in self.seats_after(self.turn) if seat in self.bidding and seat != self.bidder)

    def _challenge(self, seat: int) -> None:
        self.phase, self.challenger, self.seconds_left = "ready", seat, SECONDS[self.level]
        if self.head_to_head:
            self._draw()

    def _start(self) -> None:
        self.phase = "listing"

    def _tick(self) -> None:
        self.seconds_left -= 1

    def _tally(self, change: int) -> None:
        self.tally += change

    def _settle(self) -> None:
        assert self.bidder is not None and self.challenger is not None
        listed = self.tally >= self.bid
        penalty = min(PENALTY, self.tokens[self.challenger]) if listed and not self.head_to_head else 0
        winner, prize = self.bidder if listed else self.challenger, self.bid + self.forfeits + penalty
        self.tokens[self.challenger] -= penalty
        self.tokens[winner] += prize
        broke = [seat for seat, held in enumerate(self.tokens) if not held and seat not in self.out]
        self.out.update(broke)
        self.news = f"{self.players[winner]} wins {prize} {'token' if prize == 1 else 'tokens'}."
        self.news += "".join(f" {self.players[seat]} is out." for seat in broke)

        spinner = next(seat for seat in self.seats_after(self.spinner) if seat not in self.out)
        new_round = (spinner - self.first) % len(self.players) <= (self.spinner - self.first) % len(self.players)
        self._new_topic(spinner)
        if len(self.bidding) > 1 and not (new_round and self.round == self.rounds):
            if new_round:
                self.round += 1
            return
        self.tied = [seat for seat, held in enumerate(self.tokens) if held == max(self.tokens)]
        self.phase, self.level = "race", "hard"
        self._draw()
        self._end_if_decided()

    def _race(self, seat: int) -> None:
        self.phase, self.turn, self.news = "volley", seat, ""
        self._answered()

    def _answered(self) -> None:
        self.turn = next(seat for seat in self.seats_after(self.turn) if seat in self.tied)

    def _stumped(self) -> None:
        self.tied.remove(self.turn)
        self.news = f"{self.players[self.turn]} is stumped."
        self._answered()
        self._end_if_decided()

    def _end_if_decided(self) -> None:
        if len(self.tied) == 1:
            self.phase, self.winners = "over", self.tied
