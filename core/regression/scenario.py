"""The settings of a run of gradient descent."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal, Self

from stepglass.core import limits
from stepglass.core.data.dataset import select
from stepglass.core.data.source import Data
from stepglass.core.scenario import Scenario


@dataclass(frozen=True)
class RegressionScenario(Scenario):
    data: Data
    _: KW_ONLY
    scale: Literal["standard", "none"] = "standard"
    bias: bool = True
    loss: str = "mse"  # a key of LOSSES
    optimizer: str = "gd"  # a key of OPTIMIZERS
    constants: tuple[tuple[str, float], ...] = ()  # such as ("beta", 0.5), in order of name
    batch: int | None = None  # None is all rows
    shuffle: bool = False
    start: tuple[float, ...] | None = None  # in the space trained in; None is zeros

    def changed(self, **settings: Any) -> Self:
        """Each parameter keeps its starting value, and a new one starts at 0."""
        new = replace(self, **settings)
        if self.start is None or "start" in settings:
            return new
        bias, weights = self.start[0] if self.bias else 0.0, self.start[self.bias :]
        if (self.data.features, self.data.target) != (new.data.features, new.data.target):
            before, after = (select(each.data, limits.REGRESSION_FEATURES) for each in (self, new))
            known = dict(zip(before.names, weights, strict=False))
            weights = tuple(known.get(name, 0.0) for name in after.names)
        start = (bias,) * new.bias + weights
        return replace(new, start=start if any(start) else None)

    def without_path(self) -> Self:
        return replace(super().without_path(), start=None)
