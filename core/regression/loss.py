"""What a loss is: each row's share of it, and that share's slope."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from stepglass.core.arrays import Matrix, Vector
from stepglass.core.formula import Formula, evaluate, function
from stepglass.core.linear_program import Solver

if TYPE_CHECKING:
    from stepglass.core.regression.objective import Objective

_ROWS_IN_CACHE = 256


@dataclass(frozen=True, eq=False, kw_only=True)
class Loss(Formula):
    """The loss is the mean of `term` over the rows. The texts read the residuals `r` = ŷ − y."""

    term: str  # 0 at r = 0, and never negative
    k: str  # the derivative of `term`
    sentence: str
    total: str = ""  # the sum of the terms, if there is a quicker way than np.sum
    from_slope: str = ""  # `term` once more, from `r` and its slope `k`, if that is quicker
    quadratic: bool = False  # it is a multiple of r², with an optimum and a limit in closed form
    # A θ of least loss, for a loss with a corner. Newton's method finds that of a smooth one.
    optimum: Callable[["Objective", Solver], Vector] | None = None
    # A quicker way to `sums` for the multiples 0, 1, 2 and so on, given how many there are.
    along: Callable[[Vector, Vector, int], Vector] | None = None

    @property
    def total_code(self) -> str:
        return self.total or f"np.sum({self.term})"

    @cached_property
    def squares(self) -> float:
        """The multiple of r² that a quadratic term is, and 0 for any other."""
        return self.at(1.0) if self.quadratic else 0.0

    @cached_property
    def value(self) -> Callable[[Vector], float]:
        return function("r", [f"return float({self.total_code}) / len(r)"], self.values)

    @cached_property
    def terms(self) -> Callable[[Matrix], Matrix]:
        quick = [f"k = {self.k}", f"return {self.from_slope}"]
        return function("r", quick if self.from_slope else [f"return {self.term}"], self.values)

    @cached_property
    def slope(self) -> Callable[[Vector], Vector]:
        return function("r", [f"return {self.k}"], self.values)

    def at(self, residual: float, slope: bool = False) -> float:
        """The term of one residual, or its slope."""
        values = {**self.values, "r": np.float64(residual)}
        return float(evaluate(self.k if slope else self.term, values))

    def sums(self, r: Vector, change: Vector, multiples: Vector) -> Vector:
        """The sum of the terms of r + t·change, for each t among the `multiples`."""
        sums = np.zeros(len(multiples))
        with np.errstate(all="ignore"):
            for first in range(0, len(r), _ROWS_IN_CACHE):
                rows = slice(first, first + _ROWS_IN_CACHE)
                sums += self.terms(r[rows] + multiples[:, None] * change[rows]).sum(axis=1)
        return sums

    def curvature(self, r: Vector) -> Vector:
        """The second derivative of each term, by central differences."""
        step = 1e-6 * np.abs(r) + 1e-100
        return (self.slope(r + step) - self.slope(r - step)) / (2 * step)

    @cached_property
    def smooth(self) -> bool:
        """Whether the slope shrinks to 0 with the residual."""
        return abs(self.at(1e-200, slope=True)) < 1e-100

    @cached_property
    def bounded(self) -> bool:
        """Whether the slope stops growing, so that no step can be longer than a fixed length."""
        return self.at(1e150, slope=True) < 2 * self.at(1e140, slope=True)

    @cached_property
    def steepest(self) -> float:
        """The greatest slope of a convex and bounded loss."""
        return max(abs(self.at(side * 1e150, slope=True)) for side in (1, -1))

    @cached_property
    def convex(self) -> bool:
        """Whether the slope never falls, at 2,000 sizes of residual from 10⁻²⁰ to 10²⁰."""
        sizes = np.logspace(-20, 20, 2000)
        with np.errstate(all="ignore"):
            slopes = self.slope(np.concatenate([-sizes[::-1], sizes]))
            return not (np.diff(slopes) < -1e-12 * np.abs(slopes[1:])).any()
