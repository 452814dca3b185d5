"""Problems of gradient descent with whole numbers, a round rate and short results."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from stepglass.core.data.paper import DRAWS, MOST_ROUNDS, has_distinct_rows, is_short, paper_data
from stepglass.core.refusal import Reason, Refusal
from stepglass.core.regression.batches import Batches
from stepglass.core.regression.objective import Objective
from stepglass.core.regression.scenario import RegressionScenario

_RATES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def paper_problem(
    like: RegressionScenario, random: np.random.Generator, rows: int, features: int, steps: int
) -> RegressionScenario:
    """A problem with the loss and the batches of `like`, whose every step goes downhill."""
    loss, summed, _ = Objective.terms_of(like)
    if like.batch is not None and like.batch < 1:
        raise Refusal(Reason.BAD_BATCH)
    batches = Batches(rows, min(like.batch or rows, rows))
    for _ in range(MOST_ROUNDS):
        data = random.integers(-2, 4, (DRAWS, rows, features)).astype(float)
        y = random.integers(-3, 8, (DRAWS, rows)).astype(float)
        start = theta = random.integers(-2, 3, (DRAWS, features + 1)).astype(float)
        X, rate = np.insert(data, 0, 1, axis=2), random.choice(_RATES, DRAWS)
        good = has_distinct_rows(data) & start[:, 1:].all(axis=1) & (np.ptp(start, axis=1) > 0)
        good &= np.linalg.matrix_rank(X) == min(rows, features + 1)
        for t in range(1, steps + 1):
            batch, target = X[:, batches.select(t)], y[:, batches.select(t)]
            r, m = np.einsum("dji,di->dj", batch, theta) - target, 1 if summed else target.shape[1]
            g = np.einsum("dj,dji->di", loss.slope(r), batch)
            theta = theta - rate[:, None] * g / m
            before = loss.terms(r).sum(axis=1)
            after = loss.terms(np.einsum("dji,di->dj", batch, theta) - target).sum(axis=1)
            good &= is_short(np.c_[loss.terms(r), before / m, g, theta]) & (after < 0.98 * before)
            good &= (np.abs(np.c_[r, g]) > 1e-9).all(axis=1) & (after > 1e-3)
        for d in np.flatnonzero(good)[:1]:
            made = replace(like, data=paper_data(data[d], y[d]), scale="none", rate=float(rate[d]))
            return replace(made, start=tuple(start[d].tolist())).limited(steps)
    raise Refusal(Reason.NO_PAPER_PROBLEM)
