"""The experts lab's own settings of the picture."""

from dataclasses import dataclass, replace
from typing import Any, Self

from stepglass.gui.headless.workspace import WeightsView


@dataclass(frozen=True)
class ExpertsView(WeightsView):
    draft: tuple[float, ...] = ()  # the gains that the class has clicked for the next round

    def carried(self, old: Any, new: Any) -> Self:
        return replace(self, draft=())
