"""How wrong a batch of predictions is, and how that changes with each prediction."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.scenario import LossName


@dataclass(frozen=True)
class Loss:
    """Both functions take the residuals ŷ − y."""

    value: Callable[[Vector], float]
    slope: Callable[[Vector], Vector]  # k: each row's own loss, differentiated by its ŷ
    quadratic: bool  # whether it has a stability limit and an optimum in closed form


def mean_squared_error(residuals: Vector) -> float:
    """L = (ŷ − y)ᵀ(ŷ − y) / m"""
    return float(residuals @ residuals) / len(residuals)


def mean_absolute_error(residuals: Vector) -> float:
    """L = Σ|ŷ − y| / m"""
    return float(np.abs(residuals).sum()) / len(residuals)


LOSSES: dict[LossName, Loss] = {
    "mse": Loss(mean_squared_error, slope=lambda residuals: 2 * residuals, quadratic=True),
    "mae": Loss(mean_absolute_error, slope=np.sign, quadratic=False),
}
