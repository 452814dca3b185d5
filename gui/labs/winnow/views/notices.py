"""What the Winnow lab says above its cards, and the fixes that it offers."""

from dataclasses import replace
from functools import partial

import numpy as np

from stepglass.core.data.dataset import default_features
from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.bound import NoBoundReason, Verdict
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import commands, edits, examples, names, outcomes
from stepglass.gui.headless.commands import Command, Slow
from stepglass.gui.headless.errors import Progress, UserError
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.linear_programs import rows_in_the_way
from stepglass.gui.headless.notice import Fix, Notice, more_steps
from stepglass.gui.headless.workspace import Cursor


def notice(frame: Frame[WinnowRun]) -> Notice:
    run, notes = frame.run, outcomes.data_notes(frame.run)
    if frame.stop is Stop.SEPARATED:
        return Notice(" ".join([outcomes.ending(run), *notes]), "good")
    if frame.stop:
        fixes = _to_best(run) + (_fixes(run) or more_steps(run))
        return Notice(" ".join([outcomes.ending(run), *notes]), "warning", fixes)
    if run.stop and not frame.playing and 0 < frame.step == run.best.step:
        text = " ".join(filter(None, [outcomes.best_seen(run), outcomes.expectation(run), *notes]))
        return Notice(text, "warning", _fixes(run) or more_steps(run))
    if expected := outcomes.expectation(run):
        return Notice(" ".join([expected, *notes]), "warning", _fixes(run) or more_steps(run))
    if (algorithm := run.scenario.algorithm) != "mwu":
        notes.append(tr("Algorithm: {name}.", name=tr(names.ALGORITHMS[algorithm])))
    return Notice(" ".join([outcomes.summary(run), *notes]))


def _to_best(run: WinnowRun) -> tuple[Fix, ...]:
    if run.best.step == run.length:
        return ()
    return (Fix(tr("Go to the best step"), commands.move_to(Cursor(run.best.step))),)


def _fixes(run: WinnowRun) -> tuple[Fix, ...]:
    scenario, data = run.scenario, run.scenario.data
    if run.void is NoBoundReason.NOT_AN_OR:
        return (Fix(tr("Use multiplicative weights"), commands.change(algorithm="mwu")),)
    if run.margin.verdict in (Verdict.NEEDS_NEGATIVE, Verdict.NOT_WITHOUT_NEGATIVE):
        return (Fix(tr("Allow negative weights"), commands.change(signed=True)),)
    if run.margin.verdict is not Verdict.NOT_SEPARABLE:
        return ()
    fixes = []
    if data.recipe and data.recipe.label_noise:
        clean = lambda _: commands.use_data(examples.regenerate(data, label_noise=0.0))  # noqa: E731
        fixes.append(Fix(tr("Remove the label noise"), Slow(tr("Generating…"), clean)))
    if not scenario.bias:
        fixes.append(Fix(tr("Add a bias"), commands.change(bias=True, signed=True)))
    everything = default_features(data.table, data.target)
    if len(everything) > len(data.features):
        fixes.append(
            Fix(tr("Use all features"), commands.use_data(replace(data, features=everything)))
        )
    dropping = Slow(tr("Finding the rows in the way…"), partial(_drop_rows, run))
    return (*fixes[:1], Fix(tr("Drop the rows in the way"), dropping))


def _drop_rows(run: WinnowRun, progress: Progress) -> Command:
    rows, y = rows_in_the_way(run.problem, progress), run.problem.y
    if rows is None:
        raise UserError(tr("The table is too large to find the rows in the way."))
    if len(set(np.delete(y, rows))) < 2:
        raise UserError(tr("The classes overlap so much that one would have to go altogether."))
    drop = edits.delete_rows(run.problem.dataset.rows[rows])
    return commands.together(commands.start_run(run.scenario), drop)


def hand_example() -> Fix:
    scenario = examples.example("winnow", "hand-example")
    return Fix(tr("Open the hand example"), commands.start_run(scenario))
