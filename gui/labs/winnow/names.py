"""What Winnow's columns, weights and classes are called on screen."""

from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless.language import tr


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
