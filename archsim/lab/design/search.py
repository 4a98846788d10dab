"""The search: the static estimate proposes, and stepping disposes.

Random toys are screened for somewhere to start. In each round CMA-ES then searches on common seeds, the best few toys
get more games, and the very best is stepped. What stepping finds corrects the estimate in later rounds.
"""

from collections.abc import Sequence

import numpy as np
from cmaes import CMA

from archsim.lab.design.budget import GameCounts, SearchBudget
from archsim.lab.design.candidates import Candidate, SteppedGames, TriedToys, Values, cost, expected, meets
from archsim.lab.design.fit import fits, fitted
from archsim.lab.design.measures import CAREFUL, careful_ratio, estimates_of, failure_in
from archsim.lab.design.order import Order
from archsim.lab.design.trials import (
    CAREFUL_ESTIMATE,
    CAREFUL_STEPPING,
    ESTIMATE,
    STEPPING,
    TrialGames,
    first_seed,
)
from archsim.toy.spec.model import Toy

SHORTLIST = 5
AT_ONCE = 60  # toys that are screened; an interrupt loses only these
NEAR = 0.15  # a cost under which a toy that meets its wishes is far enough inside them, and a generation is done


class Search:
    """It can be interrupted at any time, and then still knows its best toy."""

    def __init__(self, order: Order, trials: TrialGames, budget: SearchBudget) -> None:
        self.order, self.trials, self.budget = order, trials, budget
        self.tried = TriedToys(order)
        self.stepped: list[Candidate] = []
        self._rng, self._seed = np.random.default_rng(order.seed), first_seed(order, "search")

    def run(self) -> None:
        self._screen()
        for number in range(self.budget.rounds):
            self._optimise(spread=0.2 if number == 0 or not self._is_close() else 0.08)
            if choice := self._shortlisted():
                self._confirm(choice)
            best = self.best()
            if (
                not choice
                or self.trials.work > self.budget.work
                or (best and self._seems_to_meet(best) and self.cost(best) < NEAR)
            ):
                return
            if number and not self._is_close() and self.cost(choice) >= 0.9 * self.cost(self.stepped[0]) > 0:
                return  # a fresh start came no nearer

    def best(self) -> Candidate | None:
        """Of those that were stepped, if any was."""
        if whole := [candidate for candidate in self.stepped if self._is_whole(candidate.stepped)]:
            return min(whole, key=lambda candidate: (not self._seems_to_meet(candidate), self.cost(candidate)))
        built = [each for each in self.tried if each.built.toy and (each.estimated or each.built.fault)]
        return min(self.stepped or built, key=self._rank, default=None)

    def fresh_games(self, candidate: Candidate) -> SteppedGames:
        """The best of several toys was partly lucky in the games that chose it, so others must judge it."""
        return self._step(candidate, "judge", whole=True)

    def expected(self, candidate: Candidate) -> Values:
        return expected(candidate, self.stepped)

    def cost(self, candidate: Candidate) -> float:
        return cost(self.order, candidate, self.expected(candidate))

    def estimate(self, candidates: Sequence[Candidate], counts: GameCounts, all_careful: bool) -> None:
        """Unless `all_careful`, only the best third get careful games."""
        games, careful_games = counts
        playable = [each for each in dict.fromkeys(candidates) if not each.built.fault and each.estimated_games < games]
        played = self.trials.play(_toys(playable), ESTIMATE, self._seed, range(games))
        rows = dict(zip(playable, played, strict=True))
        for candidate, toy in zip(playable, _toys(playable), strict=True):
            candidate.estimated, candidate.estimated_games = estimates_of(toy, rows[candidate]), games
            candidate.failure = candidate.failure or failure_in(rows[candidate])
        if careful_games and self.order.wants(CAREFUL):
            chosen = playable if all_careful else sorted(playable, key=self.cost)[: len(candidates) // 3]
            careful = self.trials.play(_toys(chosen), CAREFUL_ESTIMATE, self._seed, range(careful_games))
            for candidate, own in zip(chosen, careful, strict=True):
                candidate.estimated[CAREFUL] = careful_ratio(own, rows[candidate])
                candidate.failure = candidate.failure or failure_in(own)

    def _rank(self, candidate: Candidate) -> tuple[bool, float]:
        """A toy whose careful games were not played comes after those whose were."""
        return self.order.wants(CAREFUL) and CAREFUL not in self.expected(candidate), self.cost(candidate)

    def _is_close(self) -> bool:
        return any(self.cost(candidate) < 3 for candidate in self.stepped)

    def _screen(self) -> None:
        free, given = self.order.free, self.tried.given()
        drawn, playable = [given], 0
        while len(drawn) < self.budget.drawn_a_key * len(free) and playable < self.budget.screened_a_key * len(free):
            drawn.append(self.tried.at(self._rng.random(len(free))))
            playable += not drawn[-1].built.fault
        for start in range(0, len(drawn), AT_ONCE):
            self.estimate(drawn[start : start + AT_ONCE], self.budget.screening, all_careful=False)
        starts = [given, *sorted(dict.fromkeys(drawn), key=self.cost)[:11]]
        self.estimate(self._fitted(starts), self.budget.searching, all_careful=False)

    def _optimise(self, spread: float) -> None:
        keys, until = len(self.order.free), self.trials.work + self.budget.work_a_round
        known = [
            each for each in self.tried if each.built.fault or each.estimated_games >= self.budget.searching.random
        ]
        start = min(known, key=self._rank)
        bounds, seed = np.tile([0.0, 1.0], (keys, 1)), int(self._rng.integers(2**31))
        optimiser = CMA(start.point.copy(), spread, bounds, seed=seed, population_size=6 + 3 * min(keys // 2, 3))
        least, stalled = np.inf, 0
        for _ in range(self.budget.generations):
            points = [optimiser.ask() for _ in range(optimiser.population_size)]
            generation = [self.tried.at(point) for point in points]
            self.estimate(generation, self.budget.searching, all_careful=False)
            ranked = sorted(range(len(points)), key=lambda index: self._rank(generation[index]))
            optimiser.tell([(points[index], float(place)) for place, index in enumerate(ranked)])
            costs = [self.cost(generation[index]) for index in ranked]
            least, stalled = min(least, costs[0]), 0 if costs[0] < 0.97 * least else stalled + 1
            if max(costs[:2]) < NEAR or stalled >= self.budget.patience or self.trials.work > until:
                return

    def _shortlisted(self) -> Candidate | None:
        """The best of a noisy search was partly lucky, so the best few get more games."""
        fresh = [
            each for each in self.tried if each.estimated_games >= self.budget.searching.random and not each.stepped
        ]
        shortlist = [each for each in self._fitted(sorted(fresh, key=self._rank)[:SHORTLIST]) if not each.stepped]
        self.estimate(shortlist, self.budget.shortlisting, all_careful=True)
        return min(shortlist, key=self.cost, default=None)

    def _fitted(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Few toys give the wished readings by chance, so each is moved to the nearest that does."""
        return [each if fits(self.order, each) else fitted(self.tried, each) for each in candidates]

    def _is_whole(self, stepped: SteppedGames | None) -> bool:
        return stepped is not None and stepped.games == self.budget.confirming.random

    def _seems_to_meet(self, candidate: Candidate) -> bool:
        stepped = candidate.stepped
        return stepped is not None and self._is_whole(stepped) and meets(self.order, candidate, stepped)

    def _confirm(self, candidate: Candidate) -> None:
        candidate.stepped = self._step(candidate, f"confirm/{len(self.stepped)}", whole=False)
        candidate.failure = candidate.failure or candidate.stepped.failure
        self.stepped.append(candidate)

    def _step(self, candidate: Candidate, purpose: str, whole: bool) -> SteppedGames:
        """Unless `whole`, a toy that plainly misses gets only a first look."""
        toys, seed, (games, careful_games) = _toys([candidate]), first_seed(self.order, purpose), self.budget.confirming
        (rows,) = self.trials.play(toys, STEPPING, seed, range(games if whole else self.budget.first_look))
        found = estimates_of(toys[0], rows)
        if whole or not any(wish.rules_out(found) for wish in self.order.wishes if wish.measure in found):
            rows += self.trials.play(toys, STEPPING, seed, range(len(rows), games))[0]
            found = estimates_of(toys[0], rows)
        else:
            careful_games //= 4
        careful = []
        if self.order.wants(CAREFUL):
            (careful,) = self.trials.play(toys, CAREFUL_STEPPING, seed, range(careful_games))
            found[CAREFUL] = careful_ratio(careful, rows)
        return SteppedGames(found, len(rows), seed, failure_in(rows + careful))


def _toys(candidates: Sequence[Candidate]) -> list[Toy]:
    return [candidate.built.toy for candidate in candidates if candidate.built.toy]
