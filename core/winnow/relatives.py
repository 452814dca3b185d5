"""Littlestone's threshold Winnow and the perceptron."""

import math
from functools import cached_property

import numpy as np

from stepglass.core import limits
from stepglass.core.arrays import Vector
from stepglass.core.refusal import Reason, Refusal
from stepglass.core.scenario import WinnowScenario
from stepglass.core.winnow.bound import Margin, NoBoundReason, without_margin
from stepglass.core.winnow.learner import Learner
from stepglass.core.winnow.problem import WinnowProblem, net
from stepglass.core.winnow.step import TIE


class Littlestone(Learner):
    """On 0/1 features, predict + if ⟨w, x⟩ ≥ n (Littlestone, 1988). The state is log₂ w."""

    def __init__(self, problem: WinnowProblem, scenario: WinnowScenario) -> None:
        super().__init__(problem, scenario)
        binary = ((problem.Z == 0) | (problem.y[:, None] == problem.Z)).all(axis=0)
        if not binary.all():
            raise Refusal(Reason.NOT_BINARY, name=problem.dataset.names[int(binary.argmin())])
        self.threshold = float(self.n)
        # Exactly n predicts +, so it is right for a positive row and wrong for a negative one.
        self.cut = np.where(problem.y > 0, np.nextafter(self.threshold, 0), -self.threshold)

    def weights(self, state: Vector) -> Vector:
        return np.exp2(state)

    def update(self, state: Vector, row: int, rate: float) -> Vector:
        """A missed positive doubles the active weights, and a false positive halves them."""
        return state + self.gains(row)

    @cached_property
    def or_size(self) -> int | None:
        """r, if the labels are the OR of some r features (found greedily, so perhaps not least)."""
        active, positive = self.problem.Z != 0, self.problem.y > 0
        uncovered = active[np.ix_(positive, ~active[~positive].any(axis=0))]
        if not uncovered.any(axis=1).all():
            return None
        covers, r = uncovered.sum(axis=0), 0
        left = np.ones(len(uncovered), dtype=np.bool_)
        while left.any():
            covered = left & uncovered[:, covers.argmax()]
            covers, left, r = covers - uncovered[covered].sum(axis=0), left & ~covered, r + 1
        return r

    def bound(self, margin: Margin, rate: float) -> float | NoBoundReason:
        """2 + 3r(1 + log₂ n)"""
        r = self.or_size
        return NoBoundReason.NOT_AN_OR if r is None else 2 + 3 * r * (1 + math.log2(self.n))


class Perceptron(Learner):
    """w starts at 0, and on a mistake w ← w + z (Rosenblatt, 1958)."""

    def __init__(self, problem: WinnowProblem, scenario: WinnowScenario) -> None:
        super().__init__(problem, scenario)
        # After T updates ‖w‖ ≤ √T·R, so no score passes √T·R².
        if problem.rho**2 * self.n * math.sqrt(limits.STEPS) > 1e307:
            name = problem.dataset.names[int(np.abs(problem.Z).max(axis=0).argmax())]
            raise Refusal(Reason.MAGNITUDE, name=name, value=problem.rho)
        self.cut += TIE * problem.rho**2

    @staticmethod
    def margin_is_signed(scenario: WinnowScenario) -> bool:
        return True  # its weights may be negative without any doubling

    def weights(self, state: Vector) -> Vector:
        return state

    def update(self, state: Vector, row: int, rate: float) -> Vector:
        return state + self.gains(row)

    @cached_property
    def radius(self) -> float:
        """R = max ‖zⱼ‖"""
        return math.sqrt(np.einsum("ij,ij->i", self.problem.Z, self.problem.Z).max())

    def euclidean_margin(self, margin: Margin) -> float | None:
        """γ = minⱼ ⟨u, zⱼ⟩ for the unit vector u along w*."""
        if margin.value is None or margin.weights is None:
            return None
        return margin.value / float(np.linalg.norm(net(margin.weights)))

    def bound(self, margin: Margin, rate: float) -> float | NoBoundReason:
        """(R/γ)², which holds for the γ of any separator (Novikoff, 1962)."""
        gamma = self.euclidean_margin(margin)
        return without_margin(margin) if gamma is None else (self.radius / gamma) ** 2
