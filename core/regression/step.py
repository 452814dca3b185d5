"""One step of gradient descent, line for line as the blackboard shows it."""

from dataclasses import dataclass

import numpy as np

from stepglass.core.arrays import Matrix, Vector
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.optimizer import Memory, Optimizer


@dataclass(frozen=True, eq=False)
class Working:
    """Every value that one step passes through."""

    X: Matrix
    y: Vector
    theta: Vector
    y_hat: Vector
    residuals: Vector
    loss: float
    k: Vector
    kX: Matrix
    g: Vector
    rate: float
    memory: Memory
    new_memory: Memory
    new_theta: Vector


def step(
    X: Matrix,
    y: Vector,
    theta: Vector,
    memory: Memory,
    loss: Loss,
    optimizer: Optimizer,
    rate: float,
    t: int,
) -> Working:
    """Step number `t` on the batch X, y. Each row of X begins with a 1 if there is a bias."""
    m = len(y)
    y_hat = X @ theta
    residuals = y_hat - y
    L = loss.value(residuals)
    k = loss.slope(residuals)
    kX = k[:, None] * X
    g = np.ones(m) @ kX
    new_theta, new_memory = optimizer.update(theta, memory, g / m, rate, t)
    return Working(X, y, theta, y_hat, residuals, L, k, kX, g, rate, memory, new_memory, new_theta)
