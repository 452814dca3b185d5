"""The regression lab's own settings of the picture."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self, cast

from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.supervised.data import shape_of
from stepglass.gui.headless.supervised.view import SupervisedView

TILTS, ZOOMS = (8.0, 89.0), (0.5, 4.0)  # the least and the greatest


@dataclass(frozen=True)
class RegressionView(SupervisedView):
    axes: tuple[int, int] | None = None  # the two parameters of a slice; None is two weights
    slice_through: Literal["all", "optimum", "current"] = "all"  # "all" is no slice
    solid: bool = False  # the surface in 3D
    camera: tuple[float, float, float] = (-30.0, 32.0, 1.0)  # turn and tilt in degrees, and zoom
    hessian: bool = False
    best_line: bool = True  # in the Fit card

    def carried(self, old: RegressionScenario, new: RegressionScenario) -> Self:
        same = (old.data.features, old.degree) == (new.data.features, new.degree)
        return replace(super().carried(old, new), axes=self.axes if same else None)

    def unfit(self, scenario: RegressionScenario) -> list[str]:
        (turn, tilt, zoom), axes, unfit = self.camera, self.axes, super().unfit(scenario)
        if not (abs(turn) <= 1e6 and TILTS[0] <= tilt <= TILTS[1] and ZOOMS[0] <= zoom <= ZOOMS[1]):
            unfit.append("camera")
        if axes and not 0 <= min(axes) < max(axes) < shape_of(scenario)[1]:
            unfit.append("axes")
        return unfit


def view_of(frame: Frame[Any]) -> RegressionView:
    return cast(RegressionView, frame.view)


def chosen_axes(run: RegressionRun, wanted: tuple[int, int] | None) -> tuple[int, int]:
    """The user's pair if it exists here; else the first two weights, or the bias and the weight."""
    count = run.problem.parameters
    if wanted and wanted[0] != wanted[1] and all(0 <= index < count for index in wanted):
        return wanted
    first = int(run.problem.bias and count > 2)
    return first, first + 1
