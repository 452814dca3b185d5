"""What the mistake-driven algorithms have in common, and multiplicative weights as one of them."""

from abc import ABC, abstractmethod

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.scenario import WinnowScenario
from stepglass.core.winnow.bound import Margin, NoBoundReason, mistake_bound
from stepglass.core.winnow.problem import WinnowProblem, doubled, net
from stepglass.core.winnow.step import TIE

_MOST_CACHED_CELLS = 2_000_000


class Learner(ABC):
    """Row j is a mistake when ⟨direction, zⱼ⟩ ≤ cut[j]; its score is that less yⱼ·threshold.

    The state is a vector of the learner's own choosing, and no method changes one in place.
    """

    signed = False  # whether each column has a + and a − weight
    uses_rate = False
    on_simplex = False
    threshold = 0.0  # predicts + where ⟨direction, x⟩ reaches this

    def __init__(self, problem: WinnowProblem, scenario: WinnowScenario) -> None:
        self.problem = problem
        self.n = problem.columns
        self.cut: Vector = np.zeros(problem.rows)

    @staticmethod
    def margin_is_signed(scenario: WinnowScenario) -> bool | None:
        """Which margin the bound needs: with signed weights, without, or (None) neither."""
        return None

    def start(self) -> Vector:
        return np.zeros(self.n)

    def direction(self, weights: Vector) -> Vector:
        """One number for each column of Z."""
        return net(weights) if self.signed else weights

    def gains(self, row: int) -> Vector:
        """Row `row` of Z with one entry for each weight."""
        return doubled(self.problem.Z[row]) if self.signed else self.problem.Z[row]

    @abstractmethod
    def weights(self, state: Vector) -> Vector: ...

    @abstractmethod
    def update(self, state: Vector, row: int, rate: float) -> Vector: ...

    @abstractmethod
    def bound(self, margin: Margin, rate: float) -> float | NoBoundReason:
        """The most updates that this data can need."""


class MultiplicativeWeights(Learner):
    """The update of step.py on log-weights, which neither overflow nor underflow for good."""

    uses_rate = True
    on_simplex = True

    def __init__(self, problem: WinnowProblem, scenario: WinnowScenario) -> None:
        super().__init__(problem, scenario)
        self.signed = scenario.signed
        self.n = problem.columns * (2 if self.signed else 1)
        self.cut += TIE * problem.rho
        self._log_factors: dict[tuple[int, float], Vector] = {}

    @staticmethod
    def margin_is_signed(scenario: WinnowScenario) -> bool:
        return scenario.signed

    def weights(self, state: Vector) -> Vector:
        w: Vector = np.exp(state - state[state.argmax()])
        w /= np.add.reduce(w)
        return w

    def update(self, state: Vector, row: int, rate: float) -> Vector:
        log_factors = self._log_factors.get((row, rate))
        if log_factors is None:
            log_factors = np.log1p(rate / self.problem.rho * self.gains(row))
            if len(self._log_factors) * (self.n + 40) < _MOST_CACHED_CELLS:
                self._log_factors[row, rate] = log_factors
        return state + log_factors

    def bound(self, margin: Margin, rate: float) -> float | NoBoundReason:
        return mistake_bound(margin, self.problem.rho, rate, self.n)
