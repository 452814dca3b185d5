"""Prepares a regression run, finding each loss's optimum on a table only once."""

from weakref import WeakKeyDictionary

from stepglass.core.arrays import Vector
from stepglass.core.regression.objective import Objective
from stepglass.core.regression.optimum import optimum_of
from stepglass.core.regression.problem import RegressionProblem
from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.core.regression.slips import SlippedRun
from stepglass.gui.headless.errors import Progress
from stepglass.gui.headless.linear_programs import Highs
from stepglass.gui.headless.supervised.data import is_small

_MOST_KEPT = 64  # a slider passes through many penalties
_optima: WeakKeyDictionary[RegressionProblem, dict[object, Vector | None]] = WeakKeyDictionary()


def prepare(
    scenario: RegressionScenario, known: RegressionProblem | None, progress: Progress
) -> RegressionRun:
    objective = Objective.of(scenario, known or RegressionProblem(scenario, progress))
    kind = SlippedRun if scenario.slips else RegressionRun
    return kind(scenario, objective, _solved(objective, progress))


def _solved(objective: Objective, progress: Progress) -> Vector | None:
    optima = _optima.setdefault(objective.problem, {})
    if objective.terms in optima:
        return optima[objective.terms]
    found = optimum_of(objective, Highs(progress), progress)
    if len(optima) >= _MOST_KEPT:
        optima.clear()
    optima[objective.terms] = found
    return found


def is_quick(scenario: RegressionScenario, known: RegressionProblem | None) -> bool:
    terms = loss, summed, l2 = Objective.terms_of(scenario)
    if known and known.parameters > 100 and (summed or l2 or loss.squares not in (0, 1)):
        return False  # the bowl must be factored again
    if known and (loss.quadratic or terms in _optima.get(known, ())):
        return known.X.size <= (20_000_000 if loss.quadratic else 300_000)
    return is_small(scenario.data, not loss.quadratic, scenario.degree)
