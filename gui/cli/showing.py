"""From a workspace to the frame that the options ask for, computing each run once."""

from argparse import Namespace
from dataclasses import fields, replace

from stepglass.core.data.table import folded
from stepglass.core.regression.run import RegressionRun
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.cli import values
from stepglass.gui.cli.view_options import COMPARISONS
from stepglass.gui.headless import commands, names
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame, Run, frame_of, known_length
from stepglass.gui.headless.language import tr, tr_n
from stepglass.gui.headless.phases import group, phases, position_of
from stepglass.gui.headless.refusals import listed
from stepglass.gui.headless.runs import prepare
from stepglass.gui.headless.workspace import Cursor, View, Workspace


def opening_frame(workspace: Workspace, arguments: Namespace) -> Frame[Run]:
    """With the runs prepared, and little of them computed."""
    runs = [prepare(workspace.scenario)]
    _check_picks(runs[0], arguments)
    if "compare" in arguments:
        if "rate_changes" in arguments or "picks_by_hand" in arguments:
            raise UserError(tr("The runs of --compare take no changes along the way."))
        workspace = COMPARISONS[workspace.lab][arguments.compare](runs[0])(workspace)
    for scenario in workspace.scenarios:
        runs.append(prepare(scenario, runs))
    return frame_of(_viewed(workspace, runs[1], arguments), tuple(runs[1:]))


def placed(frame: Frame[Run], arguments: Namespace, saved: Cursor | None) -> Frame[Run]:
    """At the step and phase asked for: by default the `saved` ones, or else the end."""
    cursor = Cursor(arguments.at) if "at" in arguments else saved
    for run in frame.runs:
        run.look_ahead()
        run.reach(cursor.step + 1 if cursor else run.max_steps)
    length = known_length(frame.runs)
    if "phase" in arguments:
        number = cursor.step + bool(cursor.phase) if cursor else frame.run.length
        cursor = _phase(frame, max(number, 1), arguments.phase)
    elif "at" in arguments and arguments.at > length:
        raise _no_step(arguments.at, length)
    return frame_of(commands.move_to(cursor or Cursor(length))(frame.workspace), frame.runs)


def _phase(frame: Frame[Run], number: int, name: str) -> Cursor:
    """A group's name means the last of its phases, which has the result."""
    steps = {done: phases(frame.run, done) for done in (number - 1, 0)}
    if not steps[number - 1]:
        raise _no_step(number, frame.run.length)
    for done, known in steps.items():  # some phases come only before the first update
        if found := [phase for phase in known if name in (phase, group(phase))]:
            return position_of(frame, done, found[-1])
    known = tuple(dict.fromkeys(n for p in steps[0] + steps[number - 1] for n in (group(p), p)))
    text = tr("This run has no phase “{name}”. It has: {names}.", name=name, names=listed(known))
    raise UserError(text)


def _no_step(step: int, length: int) -> UserError:
    steps = tr_n("The run has {count} step.", "The run has {count} steps.", length)
    return UserError(f"{tr('There is no step {step} to show.', step=step)} {steps}")


def _check_picks(run: Run, arguments: Namespace) -> None:
    """A run passes over a pick that is no mistake, and whoever typed it must know."""
    for step, row in sorted(dict(getattr(arguments, "picks_by_hand", ())).items()):
        assert isinstance(run, WinnowRun)
        if run.reach(step).row(step) is None:
            raise _no_step(step, run.length)
        if run.row(step) != row - 1:
            text = tr("Row {row} is not a mistake at step {step}.", row=row, step=step)
            raise UserError(text)


def _viewed(workspace: Workspace, run: Run, arguments: Namespace) -> Workspace:
    given = vars(arguments)
    settings = {field.name: given[field.name] for field in fields(View) if field.name in given}
    if "camera" in given:
        settings.setdefault("solid", True)
    if "axis_names" in given and isinstance(run, RegressionRun):
        settings["axes"] = _axes(run, arguments.axis_names)
    if "cards" in given:
        workspace = commands.set_bench(cards=arguments.cards, maximized=None)(workspace)
    elif "experiment" in given:
        workspace = commands.set_bench(maximized="experiments")(workspace)
    return replace(workspace, view=replace(workspace.view, **settings))


def _axes(run: RegressionRun, text: str) -> tuple[int, int]:
    problem = run.problem
    titles = tuple(names.parameter(problem, index) for index in range(problem.parameters))
    places = {str(index + 1): index for index in range(len(titles))}
    places |= {"bias": 0} if problem.bias else {}
    places |= {folded(title): index for index, title in enumerate(titles)}
    found = [places.get(folded(name), -1) for name in values.listing(text)]
    if len(found) != 2 or found[0] == found[1] or -1 in found:
        raise UserError(tr("--axes needs two of these: {names}.", names=listed(titles)))
    return found[0], found[1]
