"""What the parameters of a regression are called on screen."""

from stepglass.core.regression.problem import RegressionProblem
from stepglass.gui.headless.language import tr


def parameter(problem: RegressionProblem, index: int) -> str:
    """The column that entry `index` of θ multiplies."""
    if problem.bias and index == 0:
        return tr("bias")
    return problem.dataset.features[index - problem.bias].name


def parameter_axis(problem: RegressionProblem, index: int) -> str:
    if problem.bias and index == 0:
        return tr("bias b")
    return tr("weight of {name}", name=parameter(problem, index))
