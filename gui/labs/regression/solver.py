"""Prepares a regression run, finding each loss's optimum on a table only once."""

from weakref import WeakKeyDictionary

from stepglass.core.arrays import Vector
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.optimum import optimum_of
from stepglass.core.regression.problem import RegressionProblem
from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.gui.headless.errors import Progress
from stepglass.gui.headless.linear_programs import Highs
from stepglass.gui.headless.supervised.data import is_small

_optima: WeakKeyDictionary[RegressionProblem, dict[Loss, Vector | None]] = WeakKeyDictionary()


def prepare(
    scenario: RegressionScenario, known: RegressionProblem | None, progress: Progress
) -> RegressionRun:
    loss = LOSSES[scenario.loss].using(scenario.constants)
    problem = known or RegressionProblem(scenario, progress)
    optima = _optima.setdefault(problem, {})
    if not (loss.quadratic or loss in optima):
        optima[loss] = optimum_of(problem, loss, Highs(progress), progress)
    return RegressionRun(scenario, problem, optima.get(loss))


def is_quick(scenario: RegressionScenario, known: RegressionProblem | None) -> bool:
    loss = LOSSES[scenario.loss].using(scenario.constants)
    if known and (loss.quadratic or loss in _optima.get(known, ())):
        return known.X.size <= (20_000_000 if loss.quadratic else 300_000)
    return is_small(scenario.data, solves=not loss.quadratic)
