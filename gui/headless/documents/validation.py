"""Values that have the right type and make no sense.

One that would change a run is refused. One that only places the view is put back to its default.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from stepglass.core import limits
from stepglass.core.data.dataset import select
from stepglass.core.data.generators import RANGES
from stepglass.core.refusal import Refusal
from stepglass.core.scenario import Data, RegressionScenario, Scenario, WinnowScenario
from stepglass.gui.headless.documents.document import Document, require
from stepglass.gui.headless.lessons.lesson import FLAT_OUT, SlideAction
from stepglass.gui.headless.phases import phase_title
from stepglass.gui.headless.workspace import (
    DIGITS,
    SPEED_RANGE,
    TILTS,
    ZOOMS,
    Cursor,
    LabState,
    S,
    Selection,
    View,
    Workspace,
)

_HUGE = 1e150  # its square is still a number


def sensible(document: Document) -> Document:
    """The document, safe to show. May raise Damaged."""
    return document.with_each(Workspace, _workspace).with_each(SlideAction, _next)


def _next(press: SlideAction) -> SlideAction:
    speed = press.speed if press.speed == FLAT_OUT or _is_speed(press.speed) else None
    return replace(press, count=min(max(press.count, 0), limits.STEPS), speed=speed)


def _workspace(workspace: Workspace) -> Workspace:
    regression, winnow = _bench(workspace.regression), _bench(workspace.winnow)
    view = _view(workspace.view, regression.scenario)
    return replace(workspace, regression=regression, winnow=winnow, view=view)


def _bench(bench: LabState[S]) -> LabState[S]:
    require(len(bench.pinned) <= limits.PINNED_RUNS, "pinned")
    scenarios: tuple[Scenario, ...] = (bench.scenario, *bench.pinned)
    for scenario in scenarios:
        _check_data(scenario.data)
        _check_steps(scenario)
    return replace(
        bench,
        cards=tuple(dict.fromkeys(bench.cards)),
        cursor=_cursor(bench.cursor),
        selection=_selection(bench.selection, bench.scenario),
    )


def _check_data(data: Data) -> None:
    names = set(data.table.names)
    require(data.target in names, "target")
    require(len(names.intersection(data.features)) == len(data.features), "features")
    if data.recipe:
        settings = vars(data.recipe)
        require(all(low <= settings[n] <= high for n, (low, high) in RANGES.items()), "recipe")
    if data.planted:
        require(_moderate(data.planted.bias, *dict(data.planted.weights).values()), "planted")


def _check_steps(scenario: Scenario) -> None:
    """The rest of a scenario is checked when its run is prepared, like anything typed."""
    require(0 <= scenario.max_steps <= limits.STEPS, "max_steps")
    require(_in_order(scenario.rate_changes), "rate_changes")
    if isinstance(scenario, WinnowScenario):
        rows = range(len(scenario.data.table))
        require(_in_order(scenario.picks) and all(r in rows for _, r in scenario.picks), "picks")


def _in_order(changes: tuple[tuple[int, float], ...]) -> bool:
    steps = (0, *(step for step, _ in changes), limits.STEPS + 2)
    return all(earlier < later for earlier, later in pairwise(steps))


def _cursor(cursor: Cursor) -> Cursor:
    step = min(max(cursor.step, 0), limits.STEPS)
    with suppress(KeyError):
        phase_title(cursor.phase)
        return replace(cursor, step=step)
    return Cursor(step)


def _selection(selection: Selection, scenario: Scenario) -> Selection:
    if selection == Selection():
        return selection
    rows, parameters = _shape(scenario)
    row, cell, theta = selection.row, selection.cell, selection.theta
    fits = (
        (row is None or 0 <= row < rows)
        and (cell is None or all(0 <= index <= limits.ROWS for index in cell[1:]))
        and (theta is None or (len(theta) == parameters and _moderate(*theta)))
    )
    return selection if fits else Selection()


def _view(view: View, scenario: RegressionScenario) -> View:
    turn, tilt, zoom = view.camera
    fits = {
        "speed": _is_speed(view.speed),
        "axes": view.axes is None or _are_axes(view.axes, scenario),
        "camera": abs(turn) <= 1e6 and _within(tilt, TILTS) and _within(zoom, ZOOMS),
        "boundary": _moderate(*view.boundary or ()),
        "digits": _within(view.digits, DIGITS),
    }
    defaults: dict[str, Any] = {name: getattr(View(), name) for name in fits if not fits[name]}
    return replace(view, **defaults)


def _within(value: float, ends: tuple[float, float]) -> bool:
    return ends[0] <= value <= ends[1]


def _is_speed(speed: float | None) -> bool:
    return speed is None or _within(speed, SPEED_RANGE)


def _are_axes(axes: tuple[int, int], scenario: RegressionScenario) -> bool:
    return 0 <= min(axes) < max(axes) < _shape(scenario)[1]


def _shape(scenario: Scenario) -> tuple[int, int]:
    """The rows and the columns of X, or none of either if there is no X."""
    try:
        dataset = select(scenario.data, limits.WINNOW_FEATURES)
    except Refusal:
        return 0, 0
    return len(dataset.rows), len(dataset.features) + scenario.bias


def _moderate(*values: float) -> bool:
    return all(abs(value) <= _HUGE for value in values)  # which NaN is not
