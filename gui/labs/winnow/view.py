"""The Winnow lab's own settings of the picture."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self, cast

from stepglass.core.winnow.scenario import WinnowScenario
from stepglass.gui.headless.errors import moderate
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.supervised.view import SupervisedView
from stepglass.gui.headless.workspace import WeightsView


@dataclass(frozen=True)
class WinnowView(SupervisedView, WeightsView):
    show_best: bool = False  # w*
    picture: bool = True  # weights of pixels as an image
    boundary: tuple[float, float] | None = None  # one turned by hand: its angle and its offset
    argument: bool = True  # the proof card sets out the proof beside its plots
    experiment: Literal["features", "margin", "outlier"] = "features"

    def carried(self, old: WinnowScenario, new: WinnowScenario) -> Self:
        same = old.data.features == new.data.features
        return replace(super().carried(old, new), boundary=self.boundary if same else None)

    def unfit(self, scenario: WinnowScenario) -> list[str]:
        return super().unfit(scenario) + ([] if moderate(*self.boundary or ()) else ["boundary"])


def view_of(frame: Frame[Any]) -> WinnowView:
    return cast(WinnowView, frame.view)
