"""The θ of least loss, for a loss that has no closed form for it."""

from collections.abc import Callable

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.linear_program import GaveUp, Solver
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.problem import RegressionProblem

_MOST_WORK = 10**11  # rows × parameters² × rounds, which takes some seconds
_MOST_ROUNDS = 500


def optimum_of(
    problem: RegressionProblem, loss: Loss, solver: Solver, progress: Callable[[float], None]
) -> Vector | None:
    """None stands for unknown: no θ is returned that has not been shown to be the best."""
    if not problem.quadratic.least:  # an exact fit is the best for any loss
        return problem.quadratic.optimum(np.zeros(problem.parameters))
    try:
        if loss.optimum:
            return loss.optimum(problem, solver)
        with np.errstate(all="ignore"):
            return _newton(problem, loss, progress) if loss.smooth and loss.convex else None
    except (GaveUp, np.linalg.LinAlgError):
        return None


def _newton(problem: RegressionProblem, loss: Loss, progress: Callable[[float], None]) -> Vector:
    """Newton's method on orthonormal columns, until the gradient vanishes, which is the proof."""
    X, theta = problem.X, problem.quadratic.optimum(np.zeros(problem.parameters))
    rounds = min(_MOST_WORK // (X.size * (problem.parameters + 100)), _MOST_ROUNDS)
    if rounds < 10:
        raise GaveUp
    sizes = np.linalg.norm(problem.quadratic.R, axis=0) + 1e-300
    _, roots, directions = np.linalg.svd(problem.quadratic.R / sizes, full_matrices=False)
    kept = roots > 1e-12 * roots[0]
    basis = (directions[kept] / sizes).T / roots[kept]
    U, r = X @ basis, X @ theta - problem.y
    for done in range(rounds):
        progress(done / rounds)
        k = loss.slope(r)
        gradient = k @ U
        if (np.abs(gradient) <= 1e-10 * (np.abs(k) @ np.abs(U))).all():
            return theta
        # Where the terms are straight, a fading share of k/r keeps the Hessian invertible.
        weights = loss.curvature(r) + max(0.1**done, 1e-9) * np.nan_to_num(k / r)
        move = -np.linalg.lstsq((U.T * weights) @ U, gradient)[0]
        length = _line_search(loss, r, change := U @ move)
        theta, r = theta + length * (basis @ move), r + length * change
    raise GaveUp


def _line_search(loss: Loss, r: Vector, change: Vector) -> float:
    """The multiple of `change` at which the loss has all but stopped falling."""
    first, low, high, length = abs(loss.slope(r) @ change), 0.0, np.inf, 1.0
    for _ in range(100):
        slope = loss.slope(r + length * change) @ change
        if abs(slope) <= 0.01 * first:
            break
        low, high = (length, high) if slope < 0 else (low, length)
        length = min(2 * length, (low + high) / 2)
    return length
