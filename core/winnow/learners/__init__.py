"""The learners, a file each. docs/architecture.md has the recipe for another."""

from stepglass.core.formula import registry
from stepglass.core.winnow.learner import Learner

LEARNERS: dict[str, type[Learner]] = registry(
    __name__, "LEARNER", "mwu", "littlestone", "perceptron"
)
