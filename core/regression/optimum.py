"""The θ of least loss, for a loss that has no closed form for it."""

from collections.abc import Callable

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.linear_program import GaveUp, Solver
from stepglass.core.regression.objective import Objective

_MOST_WORK = 10**11  # rows × parameters² × rounds, which takes some seconds
_MOST_ROUNDS = 500


def optimum_of(
    objective: Objective, solver: Solver, progress: Callable[[float], None]
) -> Vector | None:
    """None stands for unknown: no θ is returned that has not been shown to be the best."""
    loss, zeros = objective.loss, np.zeros(objective.problem.parameters)
    if loss.quadratic or not objective.bowl.least:  # an exact fit is the best for any loss
        return objective.bowl.optimum(zeros)
    try:
        if loss.optimum:
            return loss.optimum(objective, solver)
        with np.errstate(all="ignore"):
            return _newton(objective, progress) if loss.smooth and loss.convex else None
    except (GaveUp, np.linalg.LinAlgError):
        return None


def _newton(objective: Objective, progress: Callable[[float], None]) -> Vector:
    """Newton's method on orthonormal columns, until the gradient vanishes, which is the proof.

    Each weight's penalty is one more row, whose term is its square.
    """
    problem, loss, basis = objective.problem, objective.loss, objective.bowl.unit_moves
    X, m, theta = problem.X, problem.rows, objective.bowl.optimum(np.zeros(problem.parameters))
    rounds = min(_MOST_WORK // (X.size * (problem.parameters + 100)), _MOST_ROUNDS)
    if rounds < 10:
        raise GaveUp
    extra = np.diag(np.sqrt(objective.penalties_beside_sum))[objective.penalties > 0]
    U, r = np.vstack([X @ basis, extra @ basis]), np.append(X @ theta - problem.y, extra @ theta)

    def slope(r: Vector) -> Vector:
        return np.append(loss.slope(r[:m]), 2 * r[m:])

    for done in range(rounds):
        progress(done / rounds)
        k = slope(r)
        gradient = k @ U
        if (np.abs(gradient) <= 1e-10 * (np.abs(k) @ np.abs(U))).all():
            return theta
        # Where the terms are straight, a fading share of k/r keeps the Hessian invertible.
        weights = np.append(loss.curvature(r[:m]), np.full(len(extra), 2.0))
        weights += max(0.1**done, 1e-9) * np.nan_to_num(k / r)
        move = -np.linalg.lstsq((U.T * weights) @ U, gradient)[0]
        length = _line_search(slope, r, change := U @ move)
        theta, r = theta + length * (basis @ move), r + length * change
        r[m:] = extra @ theta  # or rounding in a huge move would hide what is left of a weight
    raise GaveUp


def _line_search(slopes: Callable[[Vector], Vector], r: Vector, change: Vector) -> float:
    """The multiple of `change` at which the loss has all but stopped falling."""
    first, low, high, length = abs(slopes(r) @ change), 0.0, np.inf, 1.0
    for _ in range(100):
        slope = slopes(r + length * change) @ change
        if abs(slope) <= 0.01 * first:
            break
        low, high = (length, high) if slope < 0 else (low, length)
        length = min(2 * length, (low + high) / 2)
    return length
