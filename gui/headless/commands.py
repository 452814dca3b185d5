"""The ways in which a workspace changes. Each function here returns a command."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from stepglass.core import limits
from stepglass.core.data.dataset import default_features
from stepglass.core.data.dataset import select as select_columns
from stepglass.core.scenario import (
    Changes,
    Data,
    RegressionScenario,
    Scenario,
    WinnowScenario,
    shared_steps,
    without_changes,
)
from stepglass.gui.headless.errors import Progress, UserError
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.workspace import (
    BLACKBOARD,
    COMPARING_CARDS,
    DEFAULT_CARDS,
    RACING_CARDS,
    Cursor,
    Lab,
    Selection,
    Workspace,
)

Command: TypeAlias = Callable[[Workspace], Workspace]

RUNS_CARD = "runs"


@dataclass(frozen=True)
class Slow:
    """A command that takes time to make, such as one that reads a file. It is made in a job."""

    title: str
    make: Callable[[Progress], Command]


@dataclass(frozen=True)
class Gesture:
    """One moment of a drag. All moments up to the `final` one are undone together."""

    command: Command
    final: bool = False


@dataclass(frozen=True)
class Trigger:
    """Asks the window, and not the session, for one of its actions."""

    key: str


Intent: TypeAlias = Command | Slow | Gesture


def together(*commands: Command) -> Command:
    def command(workspace: Workspace) -> Workspace:
        for each in commands:
            workspace = each(workspace)
        return workspace

    return command


def become(workspace: Workspace) -> Command:
    return lambda _: workspace


def switch_lab(lab: Lab) -> Command:
    return lambda workspace: with_fitting_tool(replace(workspace, lab=lab), workspace)


def with_fitting_tool(workspace: Workspace, before: Workspace) -> Workspace:
    """Put the point tool down if another table has come on show. An empty canvas gets Add."""
    table = workspace.scenario.data.table
    if (workspace.lab, table) == (before.lab, before.scenario.data.table):
        return workspace
    return set_view(tool="move" if len(table) else "add")(workspace)


def set_view(**settings: Any) -> Command:
    return lambda workspace: replace(workspace, view=replace(workspace.view, **settings))


def set_bench(**settings: Any) -> Command:
    def command(workspace: Workspace) -> Workspace:
        benches: dict[str, Any] = {workspace.lab: replace(workspace.bench, **settings)}
        return replace(workspace, **benches)

    return command


def move_to(cursor: Cursor) -> Command:
    return set_bench(cursor=cursor)


def select(**pointing: Any) -> Command:
    return lambda w: set_bench(selection=replace(w.bench.selection, **pointing))(w)


def start_run(scenario: Scenario) -> Command:
    """Put a scenario in its lab, at step 0, and show that lab."""
    return lambda workspace: with_fitting_tool(_from_step_zero(scenario)(workspace), workspace)


def _from_step_zero(scenario: Scenario) -> Command:
    def command(workspace: Workspace) -> Workspace:
        lab: Lab = "regression" if isinstance(scenario, RegressionScenario) else "winnow"
        workspace = replace(workspace, lab=lab)
        if workspace.scenario.data.features != scenario.data.features:
            forget = set_view(axes=None) if lab == "regression" else set_view(boundary=None)
            workspace = forget(workspace)
        return set_bench(scenario=scenario, cursor=Cursor(), selection=Selection())(workspace)

    return command


def change(**settings: Any) -> Command:
    """Change settings that make a different run from its very first step.

    The rate, its schedule and the starting θ stay as they are, unless they are among `settings`.
    """

    def command(workspace: Workspace) -> Workspace:
        old = workspace.scenario
        new = replace(old, **settings)
        if new == old:
            return workspace
        if isinstance(new, WinnowScenario):
            new = replace(new, picks=())  # the new run may not get those rows wrong
        elif "start" not in settings:
            new = replace(new, start=_carried_start(workspace.regression.scenario, new))
        return _from_step_zero(new)(workspace)

    return command


def _carried_start(old: RegressionScenario, new: RegressionScenario) -> tuple[float, ...] | None:
    """The old starting θ for the new parameters: each keeps its value, and a new one gets 0."""
    if old.start is None:
        return None
    bias, weights = old.start[0] if old.bias else 0.0, old.start[old.bias :]
    if (old.data.features, old.data.target) != (new.data.features, new.data.target):
        before, after = (select_columns(s.data, limits.REGRESSION_FEATURES) for s in (old, new))
        known = dict(zip(before.names, weights, strict=False))
        weights = tuple(known.get(name, 0.0) for name in after.names)
    start = (bias,) * new.bias + weights
    return start if any(start) else None


def use_data(data: Data) -> Command:
    """Learn something else, from this table or another, with the same way of learning."""
    return lambda workspace: with_fitting_tool(change(data=data)(workspace), workspace)


def retarget(data: Data, target: str) -> Data:
    """The same table with another column to predict."""
    features = tuple(name for name in data.features if name != target)
    if not features or data.features == default_features(data.table, data.target):
        features = default_features(data.table, target)
    return replace(data, target=target, features=features, positive=None, planted=None)


def set_rate(rate: float | None) -> Command:
    """Start again with this one rate and no schedule; None is the default rate."""
    return lambda w: start_run(replace(without_changes(w.scenario), rate=rate))(w)


def set_rate_from(done: int, rate: float) -> Command:
    """Keep the first `done` steps and take the rest at another rate."""

    def command(workspace: Workspace) -> Workspace:
        scenario = _until(workspace.scenario, done)
        scenario = replace(scenario, rate_changes=(*scenario.rate_changes, (done + 1, rate)))
        return set_bench(scenario=scenario)(workspace)

    return command


def set_schedule(changes: Changes[float]) -> Command:
    """Replace the changes of rate. The steps before the first one that differs stay as they are."""

    def command(workspace: Workspace) -> Workspace:
        old = workspace.scenario
        shared = shared_steps(old, replace(old, rate_changes=changes))
        scenario = replace(_until(old, shared), rate_changes=changes)
        cursor = workspace.bench.cursor
        cursor = cursor if cursor.step <= shared else Cursor(shared)
        return set_bench(scenario=scenario, cursor=cursor)(workspace)

    return command


def pick_row(done: int, row: int) -> Command:
    """Have Winnow's next update use this row. It must be one that the weights get wrong."""

    def command(workspace: Workspace) -> Workspace:
        old = workspace.winnow.scenario
        picks = (*(pick for pick in old.picks if pick[0] <= done), (done + 1, row))
        return set_bench(scenario=replace(old, picks=picks))(workspace)

    return command


def set_step_limit(steps: int) -> Command:
    """Unlike other settings, this one leaves the steps so far as they are."""
    return lambda w: set_bench(scenario=replace(w.scenario, max_steps=steps))(w)


def _until(scenario: Scenario, done: int) -> Scenario:
    """The scenario without the changes that were made after `done` steps."""
    changes = tuple(change for change in scenario.rate_changes if change[0] <= done)
    if isinstance(scenario, WinnowScenario):
        picks = tuple(pick for pick in scenario.picks if pick[0] <= done)
        return replace(scenario, rate_changes=changes, picks=picks)
    return replace(scenario, rate_changes=changes)


def show_card(card: str, shown: bool = True) -> Command:
    def command(workspace: Workspace) -> Workspace:
        bench = workspace.bench
        cards = tuple(key for key in bench.cards if key != card)
        if shown:
            cards = bench.cards if card in bench.cards else (*cards, card)
        maximized = bench.maximized if (bench.maximized == card) == shown else None
        # Phases mean nothing without the board that explains them.
        cursor = bench.cursor if BLACKBOARD in cards else Cursor(bench.cursor.step)
        return set_bench(cards=cards, maximized=maximized, cursor=cursor)(workspace)

    return command


def lead_with(card: str) -> Command:
    """Make a card the large one, beside the first two plots that are on show."""

    def command(workspace: Workspace) -> Workspace:
        cards = workspace.bench.cards
        plots = [key for key in cards if key not in (card, BLACKBOARD)][:2]
        board = [BLACKBOARD] * (BLACKBOARD in cards)
        return set_bench(cards=(card, *plots, *board), maximized=None)(workspace)

    return command


def toggle_maximized(card: str) -> Command:
    return lambda w: set_bench(maximized=None if w.bench.maximized == card else card)(w)


def set_pinned(pinned: tuple[Scenario, ...]) -> Command:
    """The table of runs comes and goes with them. Among the usual cards it takes one's place."""

    def command(workspace: Workspace) -> Workspace:
        usual, cards = DEFAULT_CARDS[workspace.lab], workspace.bench.cards
        comparing = COMPARING_CARDS[workspace.lab]
        table = show_card(RUNS_CARD, bool(pinned))
        if cards in (usual, comparing, RACING_CARDS[workspace.lab]):
            table = set_bench(cards=(comparing if cards == usual else cards) if pinned else usual)
        return together(set_bench(pinned=pinned), table)(workspace)

    return command


def pin(workspace: Workspace) -> Workspace:
    """Keep the current run on the plots while the settings change."""
    pinned: tuple[Scenario, ...] = workspace.bench.pinned
    if workspace.scenario in pinned:
        return workspace
    if len(pinned) >= limits.PINNED_RUNS:
        raise UserError(tr("At most {limit} runs can be pinned.", limit=limits.PINNED_RUNS))
    return set_pinned((*pinned, workspace.scenario))(workspace)


def unpin(scenario: Scenario) -> Command:
    return lambda w: set_pinned(tuple(s for s in w.bench.pinned if s != scenario))(w)
