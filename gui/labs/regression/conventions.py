"""The ways in which courses write the squared loss, and what a run's loss is called."""

from typing import NamedTuple

from stepglass.core.formula import mark
from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.gui.headless.language import tr


class Convention(NamedTuple):
    loss: str
    summed: bool
    title: str


CONVENTIONS = {
    "mean": Convention("mse", False, mark("Mean: Σr²/m")),
    "half-mean": Convention("half-mse", False, mark("Half the mean: Σr²/2m")),
    "sum": Convention("mse", True, mark("Sum: Σr²")),
    "half-sum": Convention("half-mse", True, mark("Half the sum: Σr²/2")),
}


def convention_of(scenario: RegressionScenario) -> str | None:
    """None for a loss that is not of squares."""
    chosen = scenario.loss, scenario.summed
    return next((name for name, each in CONVENTIONS.items() if each[:2] == chosen), None)


def loss_title(run: RegressionRun, penalty: bool = True) -> str:
    title = tr(run.loss.title)
    if run.objective.summed:
        sums = {"sum": "Σr²", "half-sum": "Σr²/2"}
        title = sums.get(convention_of(run.scenario) or "") or tr("{loss}, summed", loss=title)
    return f"{title} + λΣω²" if penalty and run.objective.l2 else title
