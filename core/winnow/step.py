"""One update of multiplicative weights, line for line as the blackboard shows it.

Each row of Z is a point with its label folded in, z = y·x. We want w on the simplex with Zw > 0.
"""

from dataclasses import dataclass

import numpy as np

from stepglass.core.arrays import Indices, Matrix, Vector

TIE = 1e-12  # a score of at most TIE·ρ is a mistake


@dataclass(frozen=True, eq=False)
class Working:
    """Every value that one update passes through."""

    w: Vector
    z: Vector  # the picked row: each expert's gain
    factors: Vector
    multiplied: Vector
    total: float
    new_w: Vector


def start(n: int) -> Vector:
    return np.full(n, 1 / n)


def violators(Z: Matrix, w: Vector, rho: float) -> Indices:
    """The rows that w gets wrong. With none, the data is separated."""
    scores = Z @ w
    return np.flatnonzero(scores <= TIE * rho)


def update(w: Vector, z: Vector, epsilon: float, rho: float) -> Working:
    factors = 1 + epsilon * z / rho
    multiplied = w * factors
    total = float(multiplied.sum())
    new_w = multiplied / total
    return Working(w, z, factors, multiplied, total, new_w)
