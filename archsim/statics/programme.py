"""The one kind of linear programme that statics needs, by a dual simplex that remembers its pivots.

It has three unknowns and a matrix that never changes, and is solved thousands of times a second. A general solver
spends a hundred times as long on each call as the few small products take. The tests hold it against HiGHS.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archsim.base.errors import ArchsimError
from archsim.toy.shape.plane import Floats

BOX = 1e7  # each unknown's bound. It only gives the search a corner to start from, far outside any real force
VIOLATED = -1e-11  # a row that falls short by less counts as met; rounding makes errors a thousand times smaller
MET = 1e-7  # a row with less to spare may be met exactly
TIE = 1e-9  # Ratios this close count as equal. It is also the least pivot: a smaller one makes a near-singular basis.
MOST_PIVOTS = 500  # a solve takes about a dozen from the start, and mostly none from the last one's corner
MOST_CORNERS = 3000  # The cache is cleared at this size. Each corner takes about 3 kB.
_BOUNDS = 7  # rows: the cap, and the box's six faces
_NO_ANSWER = "The equilibrium solver found no answer. Are all masses and lengths finite?"


@dataclass(eq=False)
class _Corner:
    """Four rows that are met exactly, and all that follows from their matrix alone."""

    rows: NDArray[np.intp]
    inverse: Floats  # (column, one of the rows)
    in_terms: Floats  # (any row, one of the rows): every row as a sum of these four
    duals: Floats  # each of the four rows' share in the objective
    pivots: dict[int, "_Corner"] = field(default_factory=dict)  # by the row that enters


class Solution(NamedTuple):
    """The best that the rows allow."""

    least: float
    corner: _Corner
    constants: Floats  # of the corner's rows

    def unknowns(self) -> Floats:
        unknowns: Floats = -(self.corner.inverse @ self.constants)[:3]
        return unknowns

    def duals(self) -> Floats:
        """Each row's share in limiting the optimum. The shares add up to 1, or to 0 if it reached the cap."""
        duals = np.zeros(len(self.corner.in_terms))
        duals[self.corner.rows] = self.corner.duals
        return duals[:-_BOUNDS]


class MaximinProgramme:
    """Finds the unknowns that make the least row of `matrix @ unknowns + constants` as large as can be, up to 1.

    That least value is a fourth column, so each row says `matrix @ unknowns − least + constant ≥ 0`; further rows
    cap it and box the unknowns in. From a corner, the row that is most violated enters and one leaves. Which one leaves
    does not depend on the constants, so each pivot is worked out once. Among equal optima it takes the least unknowns,
    in their order, which also keeps it from cycling. Threads may share it, as all that it keeps is a cache.
    """

    def __init__(self, matrix: Floats) -> None:
        count = len(matrix)
        self._matrix = np.zeros((count + _BOUNDS, 4))
        self._matrix[:count, :3], self._matrix[: count + 1, 3] = matrix, -1.0
        self._matrix[count + 1 :, :3] = np.vstack([np.eye(3), -np.eye(3)])
        self.bounds = np.array([1.0, *[BOX] * 6])
        self._corners: dict[tuple[int, ...], _Corner] = {}
        self._latest_in_band: dict[int, _Corner] = {}
        self._start = self._latest = self._corner_at(list(range(count, count + 4)))

    def solve(self, constants: Floats, afresh: bool = False) -> Solution:
        """With `afresh`, the choice among equally good duals does not depend on earlier solves."""
        every = np.concatenate((constants, self.bounds))
        corner, spare = self._best_from(self._latest, every)
        # Other duals can be as good only if more rows than the corner's own four are met exactly.
        if afresh and np.count_nonzero(spare < MET) > len(corner.rows):
            corner, _ = self._best_from(self._start, every)
        self._latest, own = corner, every[corner.rows]
        return Solution(float(corner.duals.dot(own)), corner, own)

    def _best_from(self, corner: _Corner, constants: Floats) -> tuple[_Corner, Floats]:
        """The best corner, and what each row has to spare there."""
        for _ in range(MOST_PIVOTS):
            spare = constants - corner.in_terms.dot(constants[corner.rows])
            worst = int(spare.argmin())
            if spare.item(worst) >= VIOLATED:
                return corner, spare
            corner = corner.pivots.get(worst) or self._pivot(corner, worst)
        raise ArchsimError(_NO_ANSWER)

    def best_within(self, low: float, high: float, constants: Floats, band: int) -> float:
        """The best, if it is above `low` and up to `high`; otherwise some value on the same side of them as it is.

        A corner's own value is too high, and with its worst violation taken off too low, so most answers need no pivot.
        The constants must end with `bounds`, at least roughly. The search starts where the last in its `band` ended.
        """
        corner, cap = self._latest_in_band.get(band, self._latest), constants.item(-_BOUNDS)
        for _ in range(MOST_PIVOTS):
            spare = constants - corner.in_terms.dot(constants[corner.rows])
            value: float = cap - spare.item(-_BOUNDS)
            if value <= low:
                return value
            worst = int(spare.argmin())
            violation = spare.item(worst)
            if violation >= VIOLATED or value + violation > high:
                self._latest_in_band[band] = corner
                return value
            corner = corner.pivots.get(worst) or self._pivot(corner, worst)
        raise ArchsimError(_NO_ANSWER)

    def _corner_at(self, rows: list[int]) -> _Corner:
        key = tuple(sorted(rows))
        corner = self._corners.get(key)
        if corner is None:
            if len(self._corners) >= MOST_CORNERS:
                self._forget()
            indices = np.array(key)
            inverse = np.linalg.inv(self._matrix[indices])
            in_terms = self._matrix @ inverse
            in_terms[indices] = np.eye(4)  # exactly, so that none of the four seems violated
            corner = self._corners[key] = _Corner(indices, inverse, in_terms, -inverse[3])
        return corner

    def _forget(self) -> None:
        known, self._corners = self._corners, {}
        for corner in (self._start, *list(known.values())):
            corner.pivots.clear()

    def _pivot(self, corner: _Corner, entering: int) -> _Corner:
        """The row whose dual reaches zero first leaves. A tie goes by the duals of making each unknown least."""
        weights = corner.in_terms[entering].tolist()
        leaving = [index for index, weight in enumerate(weights) if weight > TIE]
        if not leaving:
            raise ArchsimError(_NO_ANSWER)
        for duals in (corner.duals.tolist(), *corner.inverse[:3].tolist()):
            least = min(duals[index] / weights[index] for index in leaving)
            leaving = [index for index in leaving if duals[index] / weights[index] <= least + TIE]
        rows = corner.rows.tolist()
        rows[leaving[0]] = entering
        following = corner.pivots[entering] = self._corner_at(rows)
        return following
