"""The linear programmes: Winnow's margin, and the line of least absolute error.

Effort is counted in simplex iterations and the size of the programme, never by a clock, so the
same problem has the same answer on a busy computer.
"""

from typing import Any

import numpy as np

from stepglass.core.arrays import Indices, Matrix, Vector
from stepglass.core.regression.problem import RegressionProblem
from stepglass.core.winnow.bound import LEAST_MARGIN, UNKNOWN, Margin, Verdict, margin_of
from stepglass.core.winnow.game import bound_margin
from stepglass.core.winnow.problem import WinnowProblem, doubled, net, on_simplex
from stepglass.gui.headless.errors import Progress, unwatched

# Work is counted in numbers that the solver touches. A billion take about a second.
MOST_WORK = 15_000_000_000  # for one answer; past it, the answer is "unknown"
_FIRST_TRY, _LAST_TRY = 700_000_000, 4_000_000_000  # at a big table's margin
_ALWAYS_EXACT = 50_000  # cells of Z. Documents rely on the default ε of tables up to this size.
_MOST_CELLS = 3_000_000  # in one programme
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
    """Solves programmes with HiGHS until it has done `work` or the user cancels."""

    def __init__(self, work: int, progress: Progress) -> None:
        self._progress = progress
        self._work = self._left = work

    def maximize(
        self, gain: Vector, A: Matrix, rows: tuple[Vector, Vector], columns: tuple[Vector, Vector]
    ) -> tuple[Vector, Vector]:
        """The x of most gain·x with Ax and x inside their (low, high) limits, and the row duals."""
        import highspy

        cost = _iteration_cost(A)
        iterations = self._left // cost
        if A.size > _MOST_CELLS or iterations < min(A.shape):  # too few to fill a basis
            raise _GaveUp

        def interrupt_if_cancelled(event: Any) -> None:
            try:
                self._report(self._left - cost * event.data_out.simplex_iteration_count)
            except Exception:  # it cannot pass through the solver, so it is raised again below
                event.interrupt()

        highs = highspy.Highs()
        for name, value in (_OPTIONS | {"simplex_iteration_limit": iterations}).items():
            highs.setOptionValue(name, value)
        highs.addVars(len(gain), *columns)
        highs.changeColsCost(len(gain), np.arange(len(gain)), -gain)
        row, column = np.nonzero(A)
        starts = np.searchsorted(row, np.arange(len(A)))
        highs.addRows(len(A), *rows, len(row), starts, column, A[row, column])
        highs.cbSimplexInterrupt.subscribe(interrupt_if_cancelled)
        highs.run()
        self._left -= cost * max(highs.getInfo().simplex_iteration_count, 1)
        self._report(self._left)
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise _GaveUp
        solution = highs.getSolution()
        return np.array(solution.col_value), -np.array(solution.row_dual)

    def _report(self, left: int) -> None:
        self._progress(min(1 - left / self._work, 1))


def _iteration_cost(A: Matrix) -> int:
    """One pass over A and its columns, and a few over the factors of a basis, which fill in."""
    entries = int(np.count_nonzero(A))
    return entries + 4 * min(min(A.shape) ** 2, 3 * entries) + 20 * sum(A.shape) + 1000


def solve_margin(problem: WinnowProblem, signed: bool, progress: Progress = unwatched) -> Margin:
    """η = max over the simplex of minⱼ ⟨w, zⱼ⟩ or bounds on it, or why there is none.

    A big table gets a short try at the exact answer, then the game, and a long try only if the
    game leaves its bounds far apart.
    """

    def stage(index: int) -> Progress:
        return lambda share: progress((index + share) / 4)

    work = MOST_WORK if problem.Z.size <= _ALWAYS_EXACT else _FIRST_TRY
    margin = _exact_margin(problem, signed, _Solver(work, stage(0)))
    if margin.verdict is Verdict.UNKNOWN:
        margin = bound_margin(problem, signed, stage(1))
    if margin.upper is not None and (margin.value or 0) < margin.upper / 4:
        exact = _exact_margin(problem, signed, _Solver(_LAST_TRY, stage(2)))
        margin = margin if exact.verdict is Verdict.UNKNOWN else exact
    if margin.verdict is Verdict.NOT_WITHOUT_NEGATIVE:
        verdict = solve_margin(problem, True, stage(3)).verdict
        if verdict is not Verdict.UNKNOWN:
            return Margin(Verdict.NEEDS_NEGATIVE if verdict is Verdict.SEPARABLE else verdict)
    return margin


def _exact_margin(problem: WinnowProblem, signed: bool, solver: _Solver) -> Margin:
    try:
        w = _widest(problem, signed, solver)
    except _GaveUp:
        return UNKNOWN
    if w is None:
        return Margin(Verdict.NOT_SEPARABLE if signed else Verdict.NOT_WITHOUT_NEGATIVE)
    return Margin(Verdict.SEPARABLE, margin_of(problem, w, signed), w)


def _widest(problem: WinnowProblem, signed: bool, solver: _Solver) -> Vector | None:
    """w*, or None without a positive margin. Only the rows found to matter enter the programme."""
    rows = np.unique(np.linspace(0, problem.rows - 1, _ROWS_A_ROUND).astype(np.intp))
    while True:
        if len(rows) * problem.columns > _MOST_CELLS:  # before the memory is taken
            raise _GaveUp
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
        _, direction = _Solver(MOST_WORK, progress).maximize(ranges[1], Z.T, (zeros, zeros), ranges)
    except _GaveUp:
        return None
    return np.flatnonzero(Z @ direction <= 1e-3)


def least_absolute(problem: RegressionProblem, progress: Progress = unwatched) -> Vector | None:
    """A θ of least mean absolute error, or None if the table is too large to solve for it.

    The dual programme, max yᵀd with Xᵀd = 0 and |d| ≤ 1, has one row for each parameter.
    Solving for the offset from the least-squares θ keeps the solver's tolerance small beside y.
    """
    if problem.X.size > _MOST_CELLS:
        return None
    solver = _Solver(MOST_WORK, progress)
    theta = problem.quadratic.optimum(np.zeros(problem.parameters))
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
