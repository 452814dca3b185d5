"""The linear programmes: Winnow's margin, and the line of least absolute error."""

import time
from typing import Any

import numpy as np

from core.arrays import Indices, Matrix, Vector
from core.regression.problem import RegressionProblem
from core.winnow.bound import LEAST_MARGIN, UNKNOWN, Margin, Verdict, margin_of
from core.winnow.problem import WinnowProblem, doubled, net, on_simplex
from gui.model.errors import Progress, unwatched

SECONDS = 5.0  # for one answer; past it, the answer is "unknown"
_MOST_CELLS = 3_000_000  # in one programme; a larger one could not finish in time
_ROWS_A_ROUND = 500
_OPTIONS = {
    "output_flag": False,
    "presolve": "off",  # dense rows give it nothing to remove
    # The defaults are coarser than the least margin that counts.
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
}


class _GaveUp(Exception):
    pass


class _Solver:
    """Solves programmes with HiGHS until its time runs out or the user cancels."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._deadline = time.monotonic() + SECONDS

    def maximize(
        self, gain: Vector, A: Matrix, rows: tuple[Vector, Vector], columns: tuple[Vector, Vector]
    ) -> tuple[Vector, Vector]:
        """The x of most gain·x with Ax and x inside their (low, high) limits, and the row duals."""
        import highspy

        left = self._deadline - time.monotonic()
        if left <= 0 or A.size > _MOST_CELLS:
            raise _GaveUp
        highs = highspy.Highs()
        for name, value in (_OPTIONS | {"time_limit": left}).items():
            highs.setOptionValue(name, value)
        highs.addVars(len(gain), *columns)
        highs.changeColsCost(len(gain), np.arange(len(gain)), -gain)
        row, column = np.nonzero(A)
        starts = np.searchsorted(row, np.arange(len(A)))
        highs.addRows(len(A), *rows, len(row), starts, column, A[row, column])
        highs.cbSimplexInterrupt.subscribe(self._interrupt_if_cancelled)
        highs.run()
        self._report()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise _GaveUp
        solution = highs.getSolution()
        return np.array(solution.col_value), -np.array(solution.row_dual)

    def _report(self) -> None:
        self._progress(min(1 - (self._deadline - time.monotonic()) / SECONDS, 1))

    def _interrupt_if_cancelled(self, event: Any) -> None:
        try:
            self._report()
        except Exception:  # it cannot pass through the solver, so `maximize` raises it again
            event.interrupt()


def solve_margin(problem: WinnowProblem, signed: bool, progress: Progress = unwatched) -> Margin:
    """η = max over the simplex of minⱼ ⟨w, zⱼ⟩, and why there is none if there is none."""
    solver = _Solver(progress)
    try:
        if (w := _widest(problem, signed, solver)) is not None:
            return Margin(Verdict.SEPARABLE, margin_of(problem, w, signed), w)
        if not signed and _widest(problem, True, solver) is not None:
            return Margin(Verdict.NEEDS_NEGATIVE)
    except _GaveUp:
        return UNKNOWN
    return Margin(Verdict.NOT_SEPARABLE)


def _widest(problem: WinnowProblem, signed: bool, solver: _Solver) -> Vector | None:
    """w*, or None without a positive margin. Only the rows found to matter enter the programme."""
    rows = np.unique(np.linspace(0, problem.rows - 1, _ROWS_A_ROUND).astype(np.intp))
    while True:
        Z = (doubled(problem.Z[rows]) if signed else problem.Z[rows]) / problem.rho
        m, n = Z.shape
        # The variables are w and η: Zw − η ≥ 0 and Σw = 1.
        A = np.block([[Z, -np.ones((m, 1))], [np.ones((1, n)), np.zeros((1, 1))]])
        limits = np.append(np.zeros(m), 1), np.append(np.full(m, np.inf), 1)
        ranges = np.append(np.zeros(n), -np.inf), np.full(n + 1, np.inf)
        x, _ = solver.maximize(np.append(np.zeros(n), 1), A, limits, ranges)
        w = np.maximum(x[:n], 0)
        direction = net(w) if signed else w
        if x[n] <= LEAST_MARGIN:
            return None
        slack = problem.Z @ direction / problem.rho - x[n]
        slack[rows] = 0
        worst = np.argsort(slack)[:_ROWS_A_ROUND]
        if slack[worst[0]] >= -1e-12:
            best = on_simplex(direction, signed)
            if best is None or margin_of(problem, best, signed) <= LEAST_MARGIN * problem.rho:
                return None
            return best
        rows = np.union1d(rows, worst[slack[worst] < 0])


def rows_in_the_way(problem: WinnowProblem, progress: Progress = unwatched) -> Indices | None:
    """The rows that the separator of least hinge loss gets wrong, or None if that is unknown."""
    Z, zeros = problem.Z / problem.rho, np.zeros(problem.columns)
    ranges = np.zeros(problem.rows), np.ones(problem.rows)
    try:
        _, direction = _Solver(progress).maximize(ranges[1], Z.T, (zeros, zeros), ranges)
    except _GaveUp:
        return None
    return np.flatnonzero(Z @ direction <= 1e-3)


def least_absolute(problem: RegressionProblem, progress: Progress = unwatched) -> Vector | None:
    """A θ of least mean absolute error, or None if it could not be found in time.

    The dual programme, max yᵀd with Xᵀd = 0 and |d| ≤ 1, has one row for each parameter.
    Solving for the offset from the least-squares θ keeps the solver's tolerance small beside y.
    """
    if problem.X.size > _MOST_CELLS:
        return None
    solver, theta = _Solver(progress), problem.quadratic.optimum(np.zeros(problem.parameters))
    sizes = np.abs(problem.X).max(axis=0)
    sizes[sizes == 0] = 1
    A, zeros, ones = (problem.X / sizes).T, np.zeros(problem.parameters), np.ones(problem.rows)
    left = problem.y - problem.X @ theta
    size = float(np.abs(left).mean()) or 1.0
    for _ in range(3):
        try:
            # Only the side of the line that a far row lies on matters, not how far it is.
            gain = np.clip(left, -1e6 * size, 1e6 * size) / size
            _, offset = solver.maximize(gain, A, (zeros, zeros), (-ones, ones))
        except _GaveUp:
            return None
        theta = theta + offset * size / sizes
        left = problem.y - problem.X @ theta
        if np.median(np.abs(left)) > 1e-3 * size:
            break
        size *= 1e-4  # a gross outlier had set the scale, so look again, closer
    return theta
