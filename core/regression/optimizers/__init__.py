"""The optimizers, a file each. docs/architecture.md has the recipe for another."""

from stepglass.core.formula import registry
from stepglass.core.regression.optimizer import Optimizer

OPTIMIZERS: dict[str, Optimizer] = registry(
    __name__, "OPTIMIZER", "gd", "momentum", "adagrad", "rmsprop", "adam", "ema"
)
