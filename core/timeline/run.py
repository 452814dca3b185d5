"""What the run of any algorithm offers to the rest of the application."""

import math
from collections.abc import Hashable
from typing import Any, Protocol, TypeAlias

from stepglass.core.scenario import Scenario
from stepglass.core.timeline.timeline import State, Timeline


class Problem(Protocol):
    """Data made ready for training. Runs whose problems would have equal keys share one."""

    @property
    def key(self) -> Hashable: ...

    @property
    def rows(self) -> int: ...


class BaseRun(Timeline[State]):
    """A scenario, carried out."""

    scenario: Scenario
    problem: Problem
    rate: float  # of the first step
    default_rate: float
    uses_rate = True
    steps_per_epoch: int
    parameters: int  # how many numbers it learns

    @property
    def at_default_rate(self) -> bool:
        return math.isclose(self.rate, self.default_rate, rel_tol=1e-9)

    def rate_at(self, step: int) -> float:
        """The rate that step number `step` uses."""
        changes = reversed(self.scenario.rate_changes)
        return next((rate for since, rate in changes if since <= step), self.rate)

    def epoch(self, step: int) -> int:
        """The epoch, from 1, that step number `step` belongs to."""
        return max(step - 1, 0) // self.steps_per_epoch + 1

    def warm_details(self, step: int) -> None:
        """Compute, ahead of the views, what they show of a state only while it can be read."""

    def _rates(self, done: int, count: int) -> list[float]:
        """The rates of the `count` steps that follow `done` steps."""
        found = [self.rate_at(done + 1)] * count
        for since, rate in self.scenario.rate_changes:
            if done + 1 < since <= done + count:
                found[since - done - 1 :] = [rate] * (done + count - since + 1)
        return found


Run: TypeAlias = BaseRun[Any]
