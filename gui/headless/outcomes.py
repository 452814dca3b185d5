"""Sentences about a run: what was left out of its data, what to expect, and how it ended."""

from stepglass.core.regression.run import RegressionRun
from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.bound import NoBoundReason, Verdict
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import names
from stepglass.gui.headless.examples import data_title
from stepglass.gui.headless.frame import Run
from stepglass.gui.headless.language import mark, tr, tr_n
from stepglass.gui.headless.numbers import count, number
from stepglass.gui.headless.refusals import listed, shortened

VOIDS = {
    NoBoundReason.NO_MARGIN: mark("No bound: the data has no positive margin."),
    NoBoundReason.UNKNOWN_MARGIN: mark("No bound: the margin is not known."),
    NoBoundReason.LARGE_EPSILON: mark("No bound: it needs ε ≤ 1/2 and ε < η/ρ."),
    NoBoundReason.EPSILON_CHANGED: mark("No bound: the proof needs one ε for the whole run."),
    NoBoundReason.NOT_AN_OR: mark("No bound: the labels are not an OR of features."),
}


def summary(run: Run) -> str:
    """What is learned from what."""
    data, rows = run.scenario.data, run.problem.rows
    features = tr_n("{count} feature", "{count} features", len(run.problem.dataset.features))
    words = {
        "rows": tr_n("{count} row", "{count} rows", rows),
        "target": shortened(data.target),
        "features": listed(data.features) if len(data.features) < 4 else features,
    }
    if isinstance(run, RegressionRun):
        name = data_title("regression", data)
        return tr("{data}, {rows}: predict {target} from {features}.", data=name, **words)
    name, (positive, negative) = data_title("winnow", data), names.classes(run)
    return tr(
        "{data}, {rows}: separate {target} = {positive} from {negative}, using {features}.",
        data=name,
        positive=positive,
        negative=negative,
        **words,
    )


def data_notes(run: Run) -> list[str]:
    """Everything in the table that the run does not use, or does not take as written."""
    dataset, notes = run.problem.dataset, []
    data = dataset.data
    if dataset.dropped:
        notes.append(
            tr_n(
                "{count} row dropped for a missing value.",
                "{count} rows dropped for missing values.",
                dataset.dropped,
            )
        )
    used = {data.target, *data.features}
    for column in [c for c in data.table.columns if c.strays and c.name in used][:3]:
        stray = column.strays[0]
        notes.append(
            tr(
                "Line {line}, column “{name}”: “{text}” is not a number and counts as missing.",
                line=stray.line,
                name=column.name,
                text=stray.text,
            )
        )
    left_out = tuple(c.name for c in data.table.columns if not c.usable and c.name not in used)
    if left_out:
        notes.append(tr("Left out as not being features: {names}.", names=listed(left_out, 4)))
    return notes


def expectation(run: Run) -> str:
    """What the user should know before the run, or nothing."""
    if isinstance(run, RegressionRun):
        if run.optimum is None:
            return tr("The table is too large to solve for the best possible MAE.")
        if run.problem.quadratic.unique:
            return ""
        if not run.loss.quadratic:
            return tr("Many θ fit equally well, and one of them is shown.")
        return tr(
            "Many θ fit equally well: columns are constant or collinear, or there are too few "
            "rows. The optimum shown is the one nearest the start."
        )
    return _winnow_expectation(run)


def _winnow_expectation(run: WinnowRun) -> str:
    problem, verdict = run.problem, run.margin.verdict
    hopeless = problem.zero_rows
    if run.learner.threshold:
        hopeless = hopeless[problem.y[hopeless] > 0]  # a score of 0 is right for a negative row
    if len(hopeless):
        return tr("Row {row} is all zeros, so no weights can get it right.", row=hopeless[0] + 1)
    if verdict is Verdict.NEEDS_NEGATIVE:
        return tr("This data needs a negative weight, so the run cannot separate it.")
    if verdict is Verdict.NOT_WITHOUT_NEGATIVE:
        return tr("Without negative weights, no boundary gets every row right.")
    if verdict is Verdict.NOT_SEPARABLE:
        if not run.scenario.bias:
            return tr("With no bias, no boundary through the origin gets every row right.")
        return tr("This data is not separable: no boundary gets every row right.")
    if run.void is NoBoundReason.UNKNOWN_MARGIN:
        return tr("The table is too large to tell beforehand whether it is separable.")
    if run.void is NoBoundReason.NOT_AN_OR:
        return tr("The labels are not an OR of features, so this rule may never separate them.")
    if run.bound is not None and run.bound > run.max_steps:
        return tr(
            "The bound of {bound} updates is past the step limit of {limit}.",
            bound=count(run.bound // 1),
            limit=count(run.max_steps),
        )
    return ""


def ending(run: Run) -> str:
    """How a run that has ended did so, and why."""
    steps = run.length
    if isinstance(run, WinnowRun):
        if run.stop is Stop.SEPARATED:
            return tr_n(
                "Separated after {count} update: every row is on its right side.",
                "Separated after {count} updates: every row is on its right side.",
                steps,
            )
        wrong = int(run.standing(steps).wrong.sum())
        limit = tr_n(
            "Stopped at the step limit with {count} row still wrong.",
            "Stopped at the step limit with {count} rows still wrong.",
            wrong,
        )
        return f"{limit} {best_seen(run)} {expectation(run)}".strip()
    if run.stop is Stop.CONVERGED:
        return tr_n(
            "Converged after {count} step: the loss is the best possible.",
            "Converged after {count} steps: the loss is the best possible.",
            steps,
        )
    if run.stop is Stop.DIVERGED:
        return (
            f"{tr('Diverged at step {step}.', step=count(run.diverging_step))} {_why_diverged(run)}"
        )
    return f"{tr('Stopped at the step limit.')} {_why_unfinished(run)}"


def best_seen(run: WinnowRun) -> str:
    """How the best weights of a run that has ended compare with a guess."""
    return tr(
        "The best weights seen, at step {step}, get {errors} wrong; always guessing the larger "
        "class gets {majority} wrong.",
        step=count(run.best.step),
        errors=count(run.best.errors),
        majority=count(run.problem.majority_errors),
    )


def _why_diverged(run: RegressionRun) -> str:
    rate = run.rate_at(run.diverging_step)
    if run.limit is not None and rate >= run.limit:
        digits = next((d for d in range(4, 9) if number(rate, d) != number(run.limit, d)), 4)
        return tr(
            "The learning rate {rate} is above the stability limit {limit}, so each step "
            "overshoots further than the last.",
            rate=number(rate, digits),
            limit=number(run.limit, digits),
        )
    if run.limit is not None and not run.batches.full:
        return tr(
            "The learning rate {rate} is too large for batches this small, whose surfaces are "
            "steeper than that of the whole table.",
            rate=number(rate),
        )
    return tr("The learning rate {rate} is far too large for this data.", rate=number(rate))


def is_narrow(run: RegressionRun) -> bool:
    return run.scenario.scale == "none" and run.problem.quadratic.condition > 1000


def _why_unfinished(run: RegressionRun) -> str:
    rate = run.rate_at(max(run.length, 1))
    if run.batches.full and run.limit is not None and rate >= run.limit:
        return tr("The learning rate is not below the stability limit, so θ cannot settle.")
    if not run.hovers:
        if is_narrow(run):
            return tr("The valley is so narrow that θ only creeps along it.")
        return tr("θ is still on its way to the best loss.")
    if not run.loss.quadratic:
        return tr("MAE’s slope does not shrink near the optimum, so at a fixed rate θ hovers.")
    if not run.batches.full:
        return tr("Each batch pulls its own way, so at a fixed rate θ hovers.")
    return tr("This optimizer’s steps do not shrink with the gradient, so θ hovers.")
