"""What settings, parameters and weights are called on screen."""

from stepglass.core.regression.problem import RegressionProblem
from stepglass.core.scenario import AlgorithmName, Changes, LossName, OptimizerName, PickRule
from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import count, number
from stepglass.gui.headless.workspace import Lab

LABS: dict[Lab, str] = {"regression": mark("Regression"), "winnow": mark("Winnow")}
LOSSES: dict[LossName, str] = {"mse": mark("MSE"), "mae": mark("MAE")}
OPTIMIZERS: dict[OptimizerName, str] = {
    "gd": mark("Plain descent"),
    "momentum": mark("Momentum"),
    "adagrad": mark("AdaGrad"),
    "rmsprop": mark("RMSProp"),
    "adam": mark("Adam"),
}
ALGORITHMS: dict[AlgorithmName, str] = {
    "mwu": mark("Multiplicative weights"),
    "littlestone": mark("Littlestone’s Winnow"),
    "perceptron": mark("Perceptron"),
}
PICK_RULES: dict[PickRule, str] = {
    "first": mark("First mistake"),
    "worst": mark("Worst mistake"),
    "random": mark("Random mistake"),
}
SCALES = {"none": mark("Unscaled"), "standard": mark("Standardized"), "range": mark("To [−1, 1]")}
STOPS = {
    Stop.CONVERGED: mark("converged"),
    Stop.DIVERGED: mark("diverged"),
    Stop.SEPARATED: mark("separated"),
    Stop.STEP_LIMIT: mark("step limit"),
}


def schedule(changes: Changes[float], most: int = 3) -> str:
    """Such as "Schedule: 0.05 from step 3; 0.01 from step 9"."""
    listed = [
        tr("{rate} from step {step}", rate=number(rate), step=count(step))
        for step, rate in changes[:most]
    ]
    return tr("Schedule: {changes}", changes="; ".join(listed + ["…"] * (len(changes) > most)))


def parameter(problem: RegressionProblem, index: int) -> str:
    """The column that entry `index` of θ multiplies."""
    if problem.bias and index == 0:
        return tr("bias")
    return problem.dataset.features[index - problem.bias].name


def parameter_axis(problem: RegressionProblem, index: int) -> str:
    if problem.bias and index == 0:
        return tr("bias b")
    return tr("weight of {name}", name=parameter(problem, index))


def column(run: WinnowRun, index: int) -> str:
    """The name of a column of Z."""
    features = run.problem.dataset.features
    return features[index].name if index < len(features) else tr("bias")


def expert(run: WinnowRun, index: int) -> str:
    """The name of a weight. The second half of signed weights are the negated columns."""
    negated, position = divmod(index, run.problem.columns)
    return ("−" if negated else "") + column(run, position)


def classes(run: WinnowRun) -> tuple[str, str]:
    """The names of the +1 and the −1 class."""
    labels = run.problem.labels
    return labels.positive, labels.negative or tr("the rest")
