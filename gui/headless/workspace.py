"""Everything that the application is showing, as one frozen value.

An undo step, a saved document, a slide and a command line are all workspaces.
"""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeAlias, TypeVar

from stepglass.core.scenario import RegressionScenario, Scenario, WinnowScenario

Lab: TypeAlias = Literal["regression", "winnow"]
S = TypeVar("S", RegressionScenario, WinnowScenario)

BLACKBOARD = "blackboard"
DEFAULT_CARDS: dict[Lab, tuple[str, ...]] = {
    "regression": ("surface", "fit", "loss", "theta", BLACKBOARD),
    "winnow": ("weights", "scores", "heat", "bound", BLACKBOARD),
}
COMPARING_CARDS: dict[Lab, tuple[str, ...]] = {
    "regression": ("surface", "fit", "loss", "runs", BLACKBOARD),
    "winnow": ("weights", "scores", "bound", "runs", BLACKBOARD),
}
# A race is watched and not worked out, so its plots take the blackboard's room.
RACING_CARDS = {lab: cards[:-1] for lab, cards in COMPARING_CARDS.items()}


@dataclass(frozen=True)
class Cursor:
    """`step` updates are complete, so the plots show state `step`.

    A `phase` is a stage of the following update; the empty one is the rest between two updates.
    """

    step: int = 0
    phase: str = ""
    revealed: bool = True  # False while the class is being asked for this phase's result


@dataclass(frozen=True)
class Selection:
    """What the user is pointing at."""

    row: int | None = None  # among the rows used, from 0
    cell: tuple[str, int, int] | None = None  # a blackboard matrix, its row and its column
    theta: tuple[float, ...] | None = None  # a point on the loss surface


@dataclass(frozen=True)
class LabState(Generic[S]):
    """One lab's state."""

    scenario: S
    cards: tuple[str, ...]  # those on show; the first is the large one
    pinned: tuple[S, ...] = ()
    cursor: Cursor = field(default_factory=Cursor)
    selection: Selection = field(default_factory=Selection)
    maximized: str | None = None


# The least and the greatest value of a view's settings.
DIGITS = 1, 11  # after the first
SPEED_RANGE = 0.01, 1e9
TILTS, ZOOMS = (8.0, 89.0), (0.5, 4.0)


@dataclass(frozen=True)
class View:
    """Settings that change the picture and never the run."""

    speed: float | None = 10.0  # steps a second; None is flat out
    more_options: bool = False
    controls: tuple[str, ...] | None = None  # the only settings on show; None is the usual ones
    tool: Literal["move", "add", "add-negative", "erase"] = "move"  # what a click on data does

    axes: tuple[int, int] | None = None  # the two parameters of the surface; None is two weights
    slice_through: Literal["optimum", "current"] = "optimum"
    solid: bool = False  # the surface in 3D
    camera: tuple[float, float, float] = (-30.0, 32.0, 1.0)  # turn and tilt in degrees, and zoom
    hessian: bool = False
    best_line: bool = True  # in the Fit card

    show_best: bool = False  # w*
    picture: bool = True  # weights of pixels as an image
    boundary: tuple[float, float] | None = None  # one turned by hand: its angle and its offset
    experiment: Literal["features", "margin", "outlier"] = "features"

    digits: int = 5  # on the blackboard
    ask: bool = False  # hide each phase's result until the next key press
    transposed: bool = False
    equation_numbers: bool = False


@dataclass(frozen=True)
class Workspace:
    regression: LabState[RegressionScenario]
    winnow: LabState[WinnowScenario]
    lab: Lab = "regression"
    view: View = field(default_factory=View)

    @property
    def bench(self) -> LabState[RegressionScenario] | LabState[WinnowScenario]:
        return self.regression if self.lab == "regression" else self.winnow

    @property
    def scenario(self) -> Scenario:
        return self.bench.scenario

    @property
    def scenarios(self) -> tuple[Scenario, ...]:
        """The current scenario, then the pinned ones that differ from it."""
        return tuple(dict.fromkeys((self.scenario, *self.bench.pinned)))
