"""The mean absolute error, whose corner calls for its own optimum and allows a quick surface."""

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.formula import mark
from stepglass.core.linear_program import MOST_CELLS, GaveUp, Solver
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.problem import RegressionProblem


def least_absolute(problem: RegressionProblem, solver: Solver) -> Vector:
    """The dual programme, max yᵀd with Xᵀd = 0 and |d| ≤ 1, has one row for each parameter.

    Solving for the offset from the least-squares θ keeps the solver's tolerance small beside y.
    """
    if problem.X.size > MOST_CELLS:  # before the memory is taken
        raise GaveUp
    theta = problem.quadratic.optimum(np.zeros(problem.parameters))
    sizes = np.abs(problem.X).max(axis=0)
    sizes[sizes == 0] = 1
    A, zeros, ones = (problem.X / sizes).T, np.zeros(problem.parameters), np.ones(problem.rows)
    left = problem.y - problem.X @ theta
    size = float(np.abs(left).mean()) or 1.0
    for _ in range(3):
        # Only the side of the line that a far row lies on matters, not how far it is.
        gain = np.clip(left, -1e6 * size, 1e6 * size) / size
        _, offset = solver.maximize(gain, A, (zeros, zeros), (-ones, ones))
        theta = theta + offset * size / sizes
        left = problem.y - problem.X @ theta
        if np.median(np.abs(left)) > 1e-3 * size:
            break
        size *= 1e-4  # a gross outlier had set the scale, so look again, closer
    return theta


def sums_along(r: Vector, change: Vector, points: int) -> Vector:
    """Each |r + i·change| is a V in i. Counting the tips into cells gives all sums in one pass."""
    flat, size = change == 0, np.abs(change)
    tips = r / np.where(flat, np.inf, -change)
    bins = np.clip(np.ceil(tips), 0, points).astype(np.intp)
    weight, moment = (np.bincount(bins, w, points + 1).cumsum() for w in (size, size * tips))
    signed_weight, signed_moment = 2 * weight[:-1] - weight[-1], 2 * moment[:-1] - moment[-1]
    sums: Vector = np.arange(points) * signed_weight - signed_moment + np.abs(r[flat]).sum()
    return sums


LOSS = Loss(
    title=mark("MAE"),
    term="np.abs(r)",
    k="np.sign(r)",
    sentence=mark("The loss is the mean size of the residuals: a big miss counts no extra."),
    optimum=least_absolute,
    along=sums_along,
)
