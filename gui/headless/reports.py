"""What a run came to: as facts for a program, and as a summary for a person."""

import math
from typing import Any, TypeAlias

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.regression.run import RegressionRun
from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import names, outcomes
from stepglass.gui.headless.examples import data_title
from stepglass.gui.headless.frame import Run
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import typed
from stepglass.gui.headless.refusals import listed
from stepglass.gui.headless.workspace import Lab

Rows: TypeAlias = list[tuple[str, ...]]

_DIGITS = 8
_WEIGHTS_LISTED = 12


def facts(run: Run) -> dict[str, Any]:
    """The run's last state in plain values. A number that is unknown or not finite is None."""
    dataset = run.problem.dataset
    data = dataset.data
    used = {data.target, *data.features}
    common = {
        "data": data.name,
        "target": data.target,
        "features": list(dataset.names),
        "rows": run.problem.rows,
        "dropped_rows": dataset.dropped,
        "left_out": {
            c.name: c.kind for c in data.table.columns if not (c.usable or c.name in used)
        },
        "stray_cells": [
            {"column": column.name, "line": stray.line, "text": stray.text}
            for column in data.table.columns
            if column.name in used
            for stray in column.strays
        ],
        "steps": run.length,
        "stop": run.stop and run.stop.value,
    }
    own = _regression_facts(run) if isinstance(run, RegressionRun) else _winnow_facts(run)
    return common | {key: _finite(value) for key, value in own.items()}


def legible(text: str) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def summary(run: Run) -> str:
    if isinstance(run, RegressionRun):
        settings, results = _regression_rows(run), _theta_rows(run)
    else:
        settings, results = _winnow_rows(run), _weight_rows(run)
    ending, expectation = outcomes.ending(run), outcomes.expectation(run)
    needless = expectation in ending or run.stop is Stop.SEPARATED  # said, or overtaken by events
    remarks = [*outcomes.data_notes(run), *([] if needless else [expectation]), ending]
    parts = [_aligned(_data_rows(run) + settings), _aligned(results), map(legible, remarks)]
    return "\n\n".join("\n".join(part) for part in parts)


def _regression_facts(run: RegressionRun) -> dict[str, Any]:
    theta, problem = run.theta(run.length), run.problem
    with np.errstate(all="ignore"):
        return {
            "theta": problem.to_original(theta),
            "theta_trained": theta,
            "optimum": None if run.optimum is None else problem.to_original(run.optimum),
            "optimum_is_unique": run.unique,
            "loss": run.loss_at(run.length),
            "best_loss": run.best,
            "r_squared": problem.r_squared(theta),
            "lr": run.rate,
            "lr_limit": run.limit,
        }


def _winnow_facts(run: WinnowRun) -> dict[str, Any]:
    standing = run.standing(run.length)
    return {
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


def _finite(value: object) -> object:
    if isinstance(value, np.ndarray):
        return [_finite(entry) for entry in value.tolist()]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value


def _data_rows(run: Run) -> Rows:
    dataset = run.problem.dataset
    lab: Lab = "regression" if isinstance(run, RegressionRun) else "winnow"
    return [
        (tr("Data"), data_title(lab, dataset.data)),
        (tr("Rows"), str(run.problem.rows)),
        (tr("Features"), f"{len(dataset.names)}: {listed(dataset.names, 8)}"),
        (tr("Target"), dataset.data.target),
    ]


def _regression_rows(run: RegressionRun) -> Rows:
    scenario, found = run.scenario, _regression_facts(run)
    return [
        (tr("Scaling"), tr(names.SCALES[scenario.scale])),
        (tr("Optimizer"), tr(names.OPTIMIZERS[scenario.optimizer])),
        (tr("Batch size"), str(run.batches.size)),
        (tr("Learning rate"), _rates(run)),
        (tr("Stability limit"), _shown(run.limit)),
        (tr("Steps"), str(run.length)),
        (tr(names.LOSSES[scenario.loss]), _shown(found["loss"])),
        (tr("Best possible"), _shown(run.best)),
        ("R²", _shown(found["r_squared"])),
    ]


def _theta_rows(run: RegressionRun) -> Rows:
    found = _regression_facts(run)
    columns: dict[str, Vector] = {"θ": found["theta"]}
    if run.optimum is not None:
        columns[tr("Optimum") if run.unique else tr("An optimum")] = found["optimum"]
    if run.scenario.scale != "none":
        columns[tr("θ as trained")] = found["theta_trained"]
    return [("", *columns)] + [
        (names.parameter(run.problem, i), *(_shown(column[i]) for column in columns.values()))
        for i in range(run.problem.parameters)
    ]


def _winnow_rows(run: WinnowRun) -> Rows:
    margin = ("≥ " if run.margin.is_lower_bound else "") + _shown(run.margin.value)
    bound = tr(outcomes.VOIDS[run.void]) if run.void else _shown(run.bound)
    return [
        (tr("Positive class"), names.classes(run)[0]),
        (tr("Algorithm"), tr(names.ALGORITHMS[run.scenario.algorithm])),
        (tr("Weights"), str(run.learner.n)),
        ("ρ", _shown(run.problem.rho)),
        *([("ε", _rates(run))] if run.learner.uses_rate else []),
        (tr("Margin"), margin),
        (tr("Bound"), bound),
        (tr("Updates"), str(run.length)),
    ]


def _weight_rows(run: WinnowRun) -> Rows:
    """The best weights seen, which are the last if they separate."""
    weights = run.weights(run.best.step)
    title, shown = tr("Weight"), list(range(len(weights)))
    if len(weights) > _WEIGHTS_LISTED:
        title = tr("Largest weights")
        shown = np.argsort(-np.abs(weights), kind="stable")[:_WEIGHTS_LISTED].tolist()
    if run.stop is not Stop.SEPARATED:
        title = tr("{weights} at the best step, {step}", weights=title, step=run.best.step)
    return [("", title), *((names.expert(run, i), _shown(weights[i])) for i in shown)]


def _rates(run: Run) -> str:
    changes = [
        tr("{rate} from step {step}", rate=_shown(rate), step=step)
        for step, rate in run.scenario.rate_changes
    ]
    return "; ".join([_shown(run.rate), *changes])


def _shown(value: float | None) -> str:
    """As it would be typed, so that it can be pasted into a program or an answer key."""
    return "–" if value is None else typed(value + 0.0, _DIGITS)


def _aligned(rows: Rows) -> list[str]:
    cells = [[legible(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
