"""Which regression runs may share a plot, and the ready-made races."""

from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.optimizers import OPTIMIZERS
from stepglass.core.regression.rates import default_rate
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.commands import Command
from stepglass.gui.headless.comparisons import race


def same_surface(one: RegressionRun, other: RegressionRun) -> bool:
    return one.problem is other.problem and one.loss is other.loss


def same_loss(one: RegressionRun, other: RegressionRun) -> bool:
    """Whether the two losses measure the same thing on the same rows."""
    a, b = one.scenario.data, other.scenario.data
    same_rows = a.features == b.features or not (
        one.problem.dataset.dropped or other.problem.dataset.dropped
    )
    return (a.table, a.target, one.loss) == (b.table, b.target, other.loss) and same_rows


def three_rates(run: RegressionRun) -> Command:
    """A good rate, one too small and one too large."""
    if run.limit is not None and run.batches.full:
        rates = [0.3 * run.limit, 0.01 * run.limit, 1.03 * run.limit]
    else:
        rates = [factor * run.default_rate for factor in (1, 0.03, 30)]
    return race(run, [{"rate": float(f"{rate:.3g}")} for rate in rates])


def three_batches(run: RegressionRun) -> Command:
    """All at one rate, which is safe for single rows."""
    safe = default_rate(run.problem, run.loss, run.optimizer, run.problem.rows == 1, run.optimum)
    rate = float(f"{safe:.2g}")
    sizes = [None, *(size for size in (5, 1) if size < run.problem.rows)]
    return race(run, [{"batch": size, "rate": rate} for size in sizes])


def both_scalings(run: RegressionRun) -> Command:
    scales = sorted(("none", "standard"), key=lambda scale: scale != run.scenario.scale)
    return race(run, [{"scale": scale, "rate": None, "start": None} for scale in scales])


def all_optimizers(run: RegressionRun) -> Command:
    return race(run, [{"optimizer": name, "rate": None} for name in OPTIMIZERS])


def all_losses(run: RegressionRun) -> Command:
    return race(run, [{"loss": name, "rate": None} for name in LOSSES])
