"""Plain gradient descent."""

from stepglass.core.formula import Line, mark
from stepglass.core.regression.optimizer import Optimizer

_DOWNHILL = mark("θ steps against the gradient, which is downhill.")

OPTIMIZER = Optimizer(
    title=mark("Plain descent"),
    lines=(Line("update", "theta = theta - eta * d", _DOWNHILL),),
    limit="1",
)
