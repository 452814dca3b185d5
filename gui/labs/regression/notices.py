"""What the regression lab says above its cards, and the fixes that it offers."""

from stepglass.core.regression.run import RegressionRun
from stepglass.core.timeline.timeline import Stop
from stepglass.gui.headless import commands
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.notice import Fix, Notice, more_steps
from stepglass.gui.headless.numbers import number
from stepglass.gui.headless.supervised.notes import data_notes, described
from stepglass.gui.labs.regression import outcomes


def notice(frame: Frame[RegressionRun]) -> Notice:
    run = frame.run
    stable = Fix(tr("Use a stable rate"), commands.set_rate(None))
    notes = data_notes(run.problem.dataset)
    if frame.stop is None:
        words = described(frame.lab, run.problem.dataset, run.scenario.data)
        summary = tr("{data}, {rows}: predict {target} from {features}.", **words)
        text = " ".join([summary, *notes, outcomes.expectation(run)]).strip()
        # A slide with no settings on show has the rate that its author meant it to have.
        if frame.view.controls != () and (warning := _instability(run)):
            return Notice(f"{warning} {text}", "warning", (stable,))
        return Notice(text)
    text = " ".join([outcomes.ending(run), *notes])
    if frame.stop is Stop.CONVERGED:
        return Notice(f"{text} {outcomes.expectation(run)}".strip(), "good")
    scaling = (_standardize(run),) if run.scenario.scale == "none" else ()
    if frame.stop is Stop.DIVERGED:
        return Notice(text, "error", (stable, *scaling))
    if not run.hovers:
        return Notice(text, "warning", (*scaling, *more_steps(run)))
    tenth = float(f"{run.rate_at(run.length) / 10:.4g}")
    smaller = Fix(tr("Use a tenth of the rate"), commands.set_rate(tenth))
    everything = Fix(tr("Use all rows"), commands.change(batch=None))
    fixes = (smaller,) if run.batches.full else (smaller, everything)
    return Notice(text, "warning", scaling * outcomes.is_narrow(run) + fixes)


def _instability(run: RegressionRun) -> str:
    """Why the rate, or the largest in its schedule, is unstable; or nothing if it is not."""
    rate = max([run.rate, *(later for _, later in run.scenario.rate_changes)])
    if run.limit is not None and rate >= run.limit:
        return tr(
            "The learning rate {rate} is unstable here: it must be below {limit}.",
            rate=number(rate),
            limit=number(run.limit),
        )
    if run.stop is Stop.DIVERGED:  # small batches have no known limit, but the run is ahead of us
        return tr("The learning rate {rate} is unstable here.", rate=number(rate))
    return ""


def _standardize(run: RegressionRun) -> Fix:
    """A rate that suits unscaled data seldom suits scaled data, so the button says that it goes."""
    given = run.scenario.rate is not None or run.scenario.rate_changes
    text = tr("Standardize, at the default rate") if given else tr("Standardize")
    return Fix(text, commands.change(scale="standard", rate=None, rate_changes=()))
