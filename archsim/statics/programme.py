"""The one kind of linear programme that statics needs, and the only use of HiGHS."""

import highspy
import numpy as np

from archsim.errors import ArchsimError
from archsim.toy.plane import Floats


class MaximinProgramme:
    """Finds the unknowns that make the least row of `matrix @ unknowns + constants` as large as can be, up to 1.

    For HiGHS that least value is one more column, to be maximised: each row says `matrix @ unknowns − least ≥
    −constant`, and a last row says `−least ≥ −1`. Only bounds change, so a solve starts from the last one's basis.
    """

    def __init__(self, matrix: Floats) -> None:
        rows, columns = matrix.shape[0] + 1, matrix.shape[1] + 1
        whole = np.zeros((rows, columns))
        whole[:-1, :-1], whole[:, -1] = matrix, -1.0
        self._rows = np.arange(rows, dtype=np.int32)
        self._lower, self._upper = np.full(rows, -1.0), np.full(rows, highspy.kHighsInf)
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in (("output_flag", False), ("presolve", "off"), ("solver", "simplex")):
            highs.setOptionValue(option, value)
        free = np.full(columns, highspy.kHighsInf)
        highs.addVars(columns, -free, free)
        highs.changeColCost(columns - 1, -1.0)
        row_starts = self._rows * columns
        column_of_entry = np.tile(np.arange(columns, dtype=np.int32), rows)
        highs.addRows(rows, np.zeros(rows), self._upper, whole.size, row_starts, column_of_entry, whole.ravel())

    def solve(self, constants: Floats) -> float:
        """The least row, at its largest."""
        highs = self._highs
        np.negative(constants, out=self._lower[:-1])
        highs.changeRowsBounds(len(self._rows), self._rows, self._lower, self._upper)  # type: ignore[attr-defined]
        self._run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise ArchsimError(f"The equilibrium solver failed: {highs.getModelStatus().name}.")
        return -float(highs.getObjectiveValue())

    def unknowns(self) -> Floats:
        """Those of the last solve."""
        return np.array(self._highs.getSolution().col_value[:-1])

    def duals(self) -> Floats:
        """Each row's share in limiting the last solve. They add up to 1, or to 0 if it reached the cap."""
        return np.array(self._highs.getSolution().row_dual[:-1])

    def _run(self) -> None:
        """Leave HiGHS's scheduler as it was found, for a user who solves programmes of their own.

        The first solve on a thread starts a scheduler, and a later one that asks for another thread count fails.
        So use the one that is there, or else start one without workers and end it again.
        """
        highs = self._highs
        running = highs.getThreadSchedulerNumThreads()
        highs.setOptionValue("threads", running or 1)
        try:
            highs.run()
        finally:
            if not running:
                highs.resetThreadScheduler(False)
