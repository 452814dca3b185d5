"""Which regression runs may share a plot, and the ready-made races."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from stepglass.core import limits
from stepglass.core.data.source import Data
from stepglass.core.data.table import Table
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.optimizers import OPTIMIZERS
from stepglass.core.regression.rates import default_rate
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless import commands
from stepglass.gui.headless.commands import Command
from stepglass.gui.headless.comparisons import race
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.supervised import edits
from stepglass.gui.labs.regression.sweeps import penalty_span

_OUTLIERS = 0.04  # the share of rows


def same_loss(one: RegressionRun, other: RegressionRun) -> bool:
    """Whether the two losses measure the same thing on the same rows, whatever the features."""
    a, b = one.problem, other.problem
    if (
        one.objective.terms != other.objective.terms
        or a.dataset.data.target != b.dataset.data.target
    ):
        return False
    if a.dataset.data.table != b.dataset.data.table or a.rows != b.rows:
        return False
    return a is b or a.dataset.whole or np.array_equal(a.dataset.rows, b.dataset.rows)


def _descents(
    run: RegressionRun, variants: list[dict[str, Any]], cards: tuple[str, ...] = ()
) -> Command:
    """Runs that start at the optimum would have no race to show."""
    return race(run, [each | {"from_optimum": False} for each in variants], cards)


def three_rates(run: RegressionRun) -> Command:
    """A good rate, one too small and one too large."""
    if run.limit is not None and run.batches.full:
        rates = [0.3 * run.limit, 0.01 * run.limit, 1.03 * run.limit]
    else:
        rates = [factor * run.default_rate for factor in (1, 0.03, 30)]
    return _descents(run, [{"rate": float(f"{rate:.3g}")} for rate in rates])


def three_batches(run: RegressionRun) -> Command:
    """All shuffled and at one rate, which is safe for single rows."""
    safe = default_rate(run.objective, run.optimizer, 1, run.optimum)
    rate = None if run.objective.summed else float(f"{safe:.2g}")  # a sum grows with its batch
    sizes = [None, *(size for size in (5, 1) if size < run.problem.rows)]
    return _descents(run, [{"batch": size, "rate": rate, "shuffle": True} for size in sizes])


def both_scalings(run: RegressionRun) -> Command:
    own = run.scenario.scale
    scales = (own, "standard" if own == "none" else "none")
    variants = [{"scale": scale, "rate": None, "start": None} for scale in scales]
    return _descents(run, variants, cards=("surface", "loss", "runs"))


def all_optimizers(run: RegressionRun) -> Command:
    return _descents(run, [{"optimizer": name, "rate": None} for name in OPTIMIZERS])


def all_losses(run: RegressionRun, data: Data | None = None) -> Command:
    squares = run.scenario.loss if run.loss.quadratic else "mse"  # the others have the same optimum
    losses = [name for name, loss in LOSSES.items() if name == squares or not loss.quadratic]
    variants = [{"loss": name, "rate": None, "data": data or run.scenario.data} for name in losses]
    return _descents(run, variants, cards=("fit", "surface", "runs", "theta"))


def curved(frame: Frame[RegressionRun]) -> Command:
    """One more degree beside the present one, each at its exact optimum."""
    now = frame.run.scenario
    exact = {"from_optimum": True, "start": None, "rate": None}
    degrees = (min(now.degree + 1, limits.DEGREE), min(now.degree, limits.DEGREE - 1))
    variants = [exact | {"degree": degree} for degree in degrees]
    return race(frame.run, variants, cards=("fit", "runs", "theta"))


def penalized(frame: Frame[RegressionRun]) -> Command:
    """A penalty that shows, on a slice of the surface, where its contours can be drawn."""
    l2 = frame.run.objective.l2 or penalty_span(frame.run)[1] / 1000
    change = commands.change(l2=l2, from_optimum=True)
    return commands.together(change, commands.set_view(slice_through="optimum", solid=False))


def losses_on_outliers(run: RegressionRun) -> Command:
    """Losses differ on outliers. If a table has none, its highest rows get the least y."""
    problem, data = run.problem, run.scenario.data
    predictions = problem.X @ problem.quadratic.optimum(run.start)
    misses, cells = np.abs(predictions - problem.y), len(data.table) * len(data.table.columns)
    gross = (misses > np.maximum(10 * np.median(misses), np.std(problem.y))).any()
    if gross or data.outliers or problem.rows < 5 or cells > edits.MOST_CELLS:
        return all_losses(run)
    rows = problem.dataset.rows[np.argsort(-predictions)[: math.ceil(_OUTLIERS * problem.rows)]]
    values = data.table[data.target].values.copy()
    values[rows] = problem.y.min()
    columns = (
        replace(c, values=values) if c.name == data.target else c for c in data.table.columns
    )
    spoiled = replace(data, table=Table(columns), edited=True, recipe=None)
    return all_losses(run, replace(spoiled, outliers=tuple(sorted(rows.tolist()))))
