"""From options to the workspace that they describe, by the same commands as the window's."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import fields, replace

from stepglass.core.data.table import Table, folded
from stepglass.core.scenario import WinnowScenario
from stepglass.core.winnow.run import LEARNERS
from stepglass.gui.cli import console, values
from stepglass.gui.cli.sources import is_document, starting_scenario
from stepglass.gui.headless import commands, examples
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.import_choices import notes_on
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.targets import check_classes
from stepglass.gui.headless.workspace import Workspace


def workspace_of(start: Workspace, arguments: Namespace) -> Workspace:
    """An option that was not given is not in `arguments`, and leaves `start` as it is."""
    workspace = commands.switch_lab(arguments.lab)(start)
    for stage in _STAGES:
        workspace = stage(workspace, arguments)
    return workspace


def _source(workspace: Workspace, arguments: Namespace) -> Workspace:
    scenario = starting_scenario(arguments, workspace.scenario)
    return workspace if scenario == workspace.scenario else commands.start_run(scenario)(workspace)


def _columns(workspace: Workspace, arguments: Namespace) -> Workspace:
    data = workspace.scenario.data
    if "target" in arguments and (target := data.table.find(arguments.target).name) != data.target:
        if workspace.lab == "winnow":
            check_classes(data.table[target])
        data = commands.retarget(data, target)
    if "features" in arguments:
        data = replace(data, features=_named(data.table, arguments.features))
    if "positive" in arguments:
        data = replace(data, positive=arguments.positive)
    for note in notes_on(data) if data.origin == "file" else ():
        console.complain(note)
    return commands.use_data(data)(workspace)


def _named(table: Table, text: str) -> tuple[str, ...]:
    """The columns in a list. A name with a comma in it is quoted as in CSV, unless it is alone."""
    wanted = [text] if folded(text) in map(folded, table.names) else values.listing(text)
    return tuple(dict.fromkeys(table.find(name).name for name in wanted))


def _settings(workspace: Workspace, arguments: Namespace) -> Workspace:
    names = {field.name for field in fields(workspace.scenario)} - {
        "data",
        "rate_changes",
        "max_steps",
    }
    settings = {name: value for name, value in vars(arguments).items() if name in names}
    workspace = commands.change(**settings)(workspace)
    scenario = workspace.scenario
    rateless = isinstance(scenario, WinnowScenario) and not LEARNERS[scenario.algorithm].uses_rate
    if rateless and ("rate" in arguments or "rate_changes" in arguments):
        raise UserError(tr("Only multiplicative weights (--algorithm mwu) has an ε."))
    return workspace


def _example_numbers(workspace: Workspace, arguments: Namespace) -> Workspace:
    """An example's own rate and starting θ give way to the defaults. The user's never do."""
    outgrown = [] if is_document(arguments.data) else examples.outgrown_settings(workspace.scenario)
    return commands.change(**{name: None for name in outgrown if name not in arguments})(workspace)


def _rate_changes(workspace: Workspace, arguments: Namespace) -> Workspace:
    for step, rate in sorted(dict(getattr(arguments, "rate_changes", ())).items()):
        workspace = commands.set_rate_from(step - 1, rate)(workspace)
    return workspace


def _picks(workspace: Workspace, arguments: Namespace) -> Workspace:
    if "picks_by_hand" not in arguments:
        return workspace
    scenario = workspace.winnow.scenario
    picks = dict(scenario.picks) | {step: row - 1 for step, row in arguments.picks_by_hand}
    return commands.set_bench(scenario=replace(scenario, picks=tuple(sorted(picks.items()))))(
        workspace
    )


def _step_limit(workspace: Workspace, arguments: Namespace) -> Workspace:
    """It holds for pinned runs too, and keeps a document's changes along the way."""
    if "max_steps" not in arguments:
        return workspace
    steps = arguments.max_steps
    pinned = tuple(replace(scenario, max_steps=steps) for scenario in workspace.bench.pinned)
    return commands.set_step_limit(steps)(commands.set_bench(pinned=pinned)(workspace))


# In order: each stage may undo what a later one sets, as a new target does the picks by hand.
_STAGES: tuple[Callable[[Workspace, Namespace], Workspace], ...] = (
    _source,
    _columns,
    _settings,
    _example_numbers,
    _rate_changes,
    _picks,
    _step_limit,
)
