"""A Winnow run as facts, as a summary and as a table of its steps."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.reports import Lines, all_rates, laid_out, pasteable
from stepglass.gui.headless.supervised.notes import data_notes
from stepglass.gui.headless.supervised.reports import data_facts, data_lines
from stepglass.gui.labs.winnow import names, outcomes

_WEIGHTS_LISTED = 12


def facts(run: WinnowRun) -> dict[str, Any]:
    standing = run.standing(run.length)
    return data_facts(run.problem.dataset) | {
        "positive": run.problem.labels.positive,
        "classes": list(run.problem.labels.classes),
        "weights": standing.weights,
        "rho": run.problem.rho,
        "epsilon": run.rate if run.learner.uses_rate else None,
        "margin": run.margin.value,
        "margin_is_lower_bound": run.margin.is_lower_bound,
        "margin_upper": run.margin.at_most,
        "separable": run.separable,
        "bound": run.bound,
        "errors": int(standing.wrong.sum()),
        "best_weights": run.weights(run.best.step),
        "best_step": run.best.step,
        "best_errors": run.best.errors,
        "majority_errors": run.problem.majority_errors,
    }


def summary(lab: Lab, run: WinnowRun) -> str:
    dataset = run.problem.dataset
    tables = [data_lines(lab, dataset) + _settings(run), _weights(run)]
    return laid_out(tables, [*data_notes(dataset), outcomes.ending(run)])


def _settings(run: WinnowRun) -> Lines:
    margin = ("≥ " if run.margin.is_lower_bound else "") + pasteable(run.margin.value)
    bound = tr(outcomes.NO_BOUND[run.void]) if run.void else pasteable(run.bound)
    return [
        (tr("Positive class"), names.classes(run)[0]),
        (tr("Algorithm"), tr(run.learner.title)),
        (tr("Weights"), str(run.learner.n)),
        ("ρ", pasteable(run.problem.rho)),
        *([("ε", all_rates(run))] if run.learner.uses_rate else []),
        (tr("Margin"), margin),
        (tr("Bound"), bound),
        (tr("Updates"), str(run.length)),
    ]


def _weights(run: WinnowRun) -> Lines:
    """The best weights seen, which are the last if they separate."""
    weights = run.weights(run.best.step)
    title, shown = tr("Weight"), list(range(len(weights)))
    if len(weights) > _WEIGHTS_LISTED:
        title = tr("Largest weights")
        shown = np.argsort(-np.abs(weights), kind="stable")[:_WEIGHTS_LISTED].tolist()
    if run.stop is not Stop.SEPARATED:
        title = tr("{weights} at the best step, {step}", weights=title, step=run.best.step)
    return [("", title), *((names.expert(run, i), pasteable(weights[i])) for i in shown)]


def steps_table(run: WinnowRun, with_weights: bool) -> Iterator[list[object]]:
    experts = range(run.parameters * with_weights)
    yield ["step", "row", "score", "epsilon", *(f"w[{names.expert(run, i)}]" for i in experts)]
    for step in range(run.length + 1):
        row: list[object] = [step, None, None, None]
        if (picked := run.row(step)) is not None:
            epsilon = run.rate_at(step) if run.learner.uses_rate else None
            row = [step, picked + 1, run.series["score"][step], epsilon]
        yield row + run.weights(step).tolist() if with_weights else row
