"""What the regression lab says above its cards, and the fixes that it offers."""

from core.regression.run import RegressionRun
from core.timeline import Stop
from gui.model import commands, outcomes
from gui.model.frame import Frame
from gui.model.language import tr
from gui.model.notice import Fix, Notice, more_steps


def notice(frame: Frame[RegressionRun]) -> Notice:
    run = frame.run
    if frame.stop is None:
        expected = outcomes.expectation(run)
        return Notice(
            " ".join([outcomes.summary(run), *outcomes.data_notes(run), expected]).strip()
        )
    text = " ".join([outcomes.ending(run), *outcomes.data_notes(run)])
    if frame.stop is Stop.CONVERGED:
        return Notice(text, "good")
    standardize = Fix(tr("Standardize"), commands.change(scale="standard", rate=None, start=None))
    scaling = (standardize,) if run.scenario.scale == "none" else ()
    stable = Fix(tr("Use a stable rate"), commands.set_rate(None))
    if frame.stop is Stop.DIVERGED:
        return Notice(text, "error", (stable, *scaling))
    if not run.hovers:
        return Notice(text, "warning", (*scaling, *more_steps(run)))
    smaller = Fix(tr("Use a tenth of the rate"), commands.set_rate(run.rate_at(run.length) / 10))
    everything = Fix(tr("Use all rows"), commands.change(batch=None))
    fixes = (smaller,) if run.batches.full else (smaller, everything)
    return Notice(text, "warning", scaling * outcomes.is_narrow(run) + fixes)
