"""How θ moves, given the batch's mean gradient d = gᵀ/m.

Each rule is a pure function (θ, memory, d, η, t) → (θ, memory), where t counts steps from 1 and
the memory is a tuple of vectors that start at zero.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.scenario import OptimizerName

Memory: TypeAlias = tuple[Vector, ...]
Moved: TypeAlias = tuple[Vector, Memory]

BETA = 0.9  # momentum's β, RMSProp's decay and Adam's β₁
BETA_2 = 0.999  # Adam's β₂
DELTA = 1e-8  # keeps the adaptive rules from dividing by zero


def descent(theta: Vector, memory: Memory, d: Vector, rate: float, t: int) -> Moved:
    """θ ← θ − η d"""
    return theta - rate * d, memory


def momentum(theta: Vector, memory: Memory, d: Vector, rate: float, t: int) -> Moved:
    """v ← β v + d; θ ← θ − η v (Polyak, 1964)"""
    v = BETA * memory[0] + d
    return theta - rate * v, (v,)


def adagrad(theta: Vector, memory: Memory, d: Vector, rate: float, t: int) -> Moved:
    """s ← s + d²; θ ← θ − η d / (√s + δ) (Duchi, Hazan and Singer, 2011)"""
    s = memory[0] + d**2
    return theta - rate * d / (np.sqrt(s) + DELTA), (s,)


def rmsprop(theta: Vector, memory: Memory, d: Vector, rate: float, t: int) -> Moved:
    """s ← β s + (1 − β) d²; θ ← θ − η d / (√s + δ) (Tieleman and Hinton, 2012)"""
    s = BETA * memory[0] + (1 - BETA) * d**2
    return theta - rate * d / (np.sqrt(s) + DELTA), (s,)


def adam(theta: Vector, memory: Memory, d: Vector, rate: float, t: int) -> Moved:
    """Running means v of d and s of d², each corrected for its start at 0 (Kingma and Ba, 2015)"""
    v = BETA * memory[0] + (1 - BETA) * d
    s = BETA_2 * memory[1] + (1 - BETA_2) * d**2
    v_hat, s_hat = v / (1 - BETA**t), s / (1 - BETA_2**t)
    return theta - rate * v_hat / (np.sqrt(s_hat) + DELTA), (v, s)


@dataclass(frozen=True)
class Optimizer:
    update: Callable[[Vector, Memory, Vector, float, int], Moved]
    vectors: int  # in its memory
    # Its stability limit as a multiple of plain descent's. An adaptive rule has none: its step
    # has a length of about η, whatever the gradient.
    limit: float | None
    # Its default η as a share of the rate that `rates.default_rate` starts from: with all rows in
    # the batch, and with fewer.
    shares: tuple[float, float]


OPTIMIZERS: dict[OptimizerName, Optimizer] = {
    "gd": Optimizer(descent, 0, limit=1.0, shares=(1.0, 1.0)),
    "momentum": Optimizer(momentum, 1, limit=1 + BETA, shares=(0.25, 0.02)),
    "adagrad": Optimizer(adagrad, 1, limit=None, shares=(0.3, 0.2)),
    "rmsprop": Optimizer(rmsprop, 1, limit=None, shares=(0.01, 0.005)),
    "adam": Optimizer(adam, 2, limit=None, shares=(0.05, 0.01)),
}
