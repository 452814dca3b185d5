"""The mean absolute error, whose corner calls for its own optimum and allows a quick surface."""

from typing import TYPE_CHECKING

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.formula import mark
from stepglass.core.linear_program import MOST_CELLS, GaveUp, Solver
from stepglass.core.regression.loss import Loss

if TYPE_CHECKING:
    from stepglass.core.regression.objective import Objective


def least_absolute(objective: "Objective", solver: Solver) -> Vector:
    """The dual programme, max yᵀd with Xᵀd = 0 and |d| ≤ 1, has one row for each parameter.

    Solving for the offset from the least-squares θ keeps the solver's tolerance small beside y.
    """
    problem = objective.problem
    if problem.X.size > MOST_CELLS:  # before the memory is taken
        raise GaveUp
    if objective.l2:
        return _with_penalty(objective)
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


def _with_penalty(objective: "Objective") -> Vector:
    """The quadratic programme, by an interior-point method. A vanishing duality gap is the proof.

    The residuals are u − v, and d is the slope that each gets, with a = 1 − d and b = 1 + d.
    """
    problem, bowl = objective.problem, objective.bowl
    basis, start = bowl.unit_moves, bowl.optimum(np.zeros(problem.parameters))
    bends = 2 * objective.penalties_beside_sum
    U, theta, r = problem.X @ basis, start, problem.X @ start - problem.y
    size, a, b = float(np.abs(r).mean()) or 1.0, np.ones(len(r)), np.ones(len(r))
    u, v = np.maximum(r, 0) + size, np.maximum(-r, 0) + size
    for _ in range(200):
        gap, d, pull = u @ a + v @ b, (b - a) / 2, (bends * theta) @ basis
        balanced = (np.abs(d @ U + pull) <= 1e-7 * (np.abs(U).sum(axis=0) + np.abs(pull))).all()
        if balanced and gap <= 1e-11 * (np.abs(r).sum() + bends @ theta**2 + 1e-3 * size):
            return theta
        aim, q = 0.1 * gap / len(r), u / a + v / b
        left = r - aim / a + aim / b
        hessian = (U.T / q) @ U + (basis.T * bends) @ basis
        move = -np.linalg.solve(hessian, (d + left / q) @ U + pull)
        change = U @ move
        dd = (left + change) / q
        du, dv = (aim + u * dd) / a - u, (aim - v * dd) / b - v
        length = 1 / max(1.01 * np.max([-du / u, -dv / v, dd / a, -dd / b]), 1)
        theta, r = theta + length * (basis @ move), r + length * change
        u, v, a, b = u + length * du, v + length * dv, a - length * dd, b + length * dd
    raise GaveUp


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
    sentence=mark("The loss is made of the residuals’ sizes: a big miss counts no extra."),
    optimum=least_absolute,
    along=sums_along,
)
