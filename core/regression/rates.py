"""Default learning rates: slow enough to watch, and never divergent."""

import numpy as np

from stepglass.core.regression.batches import Batches
from stepglass.core.regression.losses import Loss
from stepglass.core.regression.optimizers import Optimizer
from stepglass.core.regression.problem import RegressionProblem


def stability_limit(problem: RegressionProblem, loss: Loss, optimizer: Optimizer) -> float | None:
    """The rate above which a full-batch run diverges, where there is such a rate."""
    limit = problem.quadratic.limit
    if limit is None or optimizer.limit is None or not loss.quadratic:
        return None
    return limit * optimizer.limit


def default_rate(
    problem: RegressionProblem, loss: Loss, optimizer: Optimizer, batches: Batches
) -> float:
    limit = problem.quadratic.limit
    if limit is None:
        return 0.1  # X is all zeros, so θ never moves
    size = float(np.abs(problem.y).mean()) or 1.0
    if optimizer.limit is None:
        # Each parameter moves by about η, so η is in the units of y over x.
        rate = size / float(np.sqrt(problem.quadratic.hessian.diagonal().max() / 2))
        rate /= float(np.sqrt(problem.parameters))
    else:
        rate = limit / 10 if batches.full else min(limit / 10, 0.5 / problem.longest_row)
        if not loss.quadratic:
            rate *= size / 4  # k is ±1 here, where with squares it would be about the size of y
    return rate * optimizer.shares[0 if batches.full else 1]
