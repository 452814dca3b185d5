"""A two-parameter slice of the loss over a rectangle: its heights and its contours."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np

from stepglass.core.arrays import Matrix, Vector
from stepglass.core.regression.geometry import Quadratic
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.run import RegressionRun

Span: TypeAlias = tuple[float, float]

# Contours lie at these shares of the way from the lowest point in view to the highest.
_LEVEL_SHARES = (0.04, 0.09, 0.16, 0.25, 0.36, 0.5, 0.66, 0.84)
_ROWS_IN_CACHE = 128


@dataclass(frozen=True)
class Window:
    """The parameters `axes` vary over `x` and `y`, and the others keep their values in `anchor`."""

    axes: tuple[int, int]
    anchor: tuple[float, ...]
    x: Span
    y: Span

    def grid(self, points: int) -> tuple[Vector, Vector]:
        return np.linspace(*self.x, points), np.linspace(*self.y, points)


class Bowl:
    """A slice of the mean squared error: low + (u − centre)ᵀA(u − centre), known exactly."""

    power = 2  # the height grows as this power of the distance

    def __init__(self, quadratic: Quadratic, optimum: Vector, window: Window) -> None:
        self.window = window
        axes, offset = list(window.axes), np.array(window.anchor) - optimum
        offset[axes] = 0
        # In units of the window's sides, a badly scaled bowl is as well behaved as it looks.
        self._unit = np.array([window.x[1] - window.x[0], window.y[1] - window.y[0]])
        self._R, rest = quadratic.R[:, axes] * self._unit, quadratic.R @ offset
        shift = np.linalg.lstsq(self._R, -rest)[0]
        self.centre: Vector = optimum[axes] + shift * self._unit
        self.low = quadratic.least + float(np.sum((self._R @ shift + rest) ** 2))
        _, roots, self._directions = np.linalg.svd(np.vstack([self._R, np.zeros((1, 2))]), False)
        self._roots: Vector = roots  # of A's eigenvalues, the steep one first
        corners = self.heights(np.array(window.x * 2), np.repeat(window.y, 2))
        self.high = float(corners.max())

    def heights(self, x: Vector, y: Vector) -> Vector:
        steep, flat = self._own_coordinates(x, y)
        return np.asarray(self.low + (self._roots[0] * steep) ** 2 + (self._roots[1] * flat) ** 2)

    def contour(self, level: float) -> list[Matrix]:
        """The two halves of an ellipse, sampled only along the stretch that can be in view."""
        window, (steep_root, flat_root) = self.window, self._roots
        radius = math.sqrt(max(level - self.low, 0))
        _, flat = self._own_coordinates(np.array(window.x * 2), np.repeat(window.y, 2))
        reach = radius / flat_root if flat_root > 1e-12 * radius else math.inf
        first, last = max(flat.min(), -reach), min(flat.max(), reach)
        if not (first < last and steep_root):
            return []
        flat = first + (last - first) * (1 - np.cos(np.linspace(0, np.pi, 61))) / 2
        steep = np.sqrt(np.maximum(radius**2 - (flat_root * flat) ** 2, 0)) / steep_root
        halves = (np.column_stack([side * steep, flat]) for side in (1, -1))
        return [self.centre + half @ self._directions * self._unit for half in halves]

    def _own_coordinates(self, x: Vector, y: Vector) -> tuple[Vector, Vector]:
        u, v = (x - self.centre[0]) / self._unit[0], (y - self.centre[1]) / self._unit[1]
        (a, b), (c, d) = self._directions
        return a * u + b * v, c * u + d * v


def loss_grid(
    run: RegressionRun, window: Window, points: int, progress: Callable[[float], None]
) -> Matrix:
    """The loss at each point of the grid, a row for each y. Every value is exact."""
    problem, (i, j), (xs, ys) = run.problem, window.axes, window.grid(points)
    others = np.array(window.anchor)
    others[[i, j]] = 0, ys[0]
    base, across = problem.X @ others - problem.y, problem.X[:, i].copy()
    change = problem.X[:, j] * (ys[1] - ys[0])  # of each residual, for one cell upwards
    along, grid = run.loss.along or partial(_sums_along, run.loss), np.empty((points, points))
    for column, x in enumerate(xs):
        progress(column / points)
        grid[:, column] = along(base + x * across, change, points)
    return grid / problem.rows


def _sums_along(loss: Loss, r: Vector, change: Vector, points: int) -> Vector:
    cells, sums = np.arange(points)[:, None], np.zeros(points)
    with np.errstate(all="ignore"):
        for first in range(0, len(r), _ROWS_IN_CACHE):
            rows = slice(first, first + _ROWS_IN_CACHE)
            sums += loss.terms(r[rows] + cells * change[rows]).sum(axis=1)
    return sums


def levels(low: float, high: float, power: float) -> list[float]:
    """Round heights for contours, spread evenly over the ground."""
    found: list[float] = []
    for share in _LEVEL_SHARES if high - low > 1e-11 * high else ():
        rise = (high - low) * share**power
        gap = 10.0 ** math.floor(math.log10(rise))
        gap /= 1 if rise / gap > 2.5 else 2
        found.append(round((low + rise) / gap) * gap)
    return sorted({level for level in found if level > low})


def loss_curve(run: RegressionRun, thetas: Vector) -> Vector:
    """The whole-data loss of a run that has a single parameter, at each of these values of it."""
    problem = run.problem
    if run.loss.quadratic and run.optimum is not None:
        return problem.quadratic.least + problem.quadratic.excess(thetas[:, None], run.optimum)
    return np.array([run.loss.value(problem.X[:, 0] * theta - problem.y) for theta in thetas])
