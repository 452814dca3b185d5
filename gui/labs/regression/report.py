"""A regression run as facts, as a summary and as a table of its steps."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stepglass.core.arrays import Vector
from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.reports import Lines, all_rates, laid_out, pasteable
from stepglass.gui.headless.supervised.notes import data_notes
from stepglass.gui.headless.supervised.reports import data_facts, data_lines
from stepglass.gui.headless.supervised.settings import SCALES
from stepglass.gui.labs.regression import names, outcomes


def facts(run: RegressionRun) -> dict[str, Any]:
    theta, problem = run.theta(run.length), run.problem
    with np.errstate(all="ignore"):
        return data_facts(problem.dataset) | {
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


def summary(lab: Lab, run: RegressionRun) -> str:
    dataset = run.problem.dataset
    remarks = [*data_notes(dataset), outcomes.expectation(run), outcomes.ending(run)]
    return laid_out([data_lines(lab, dataset) + _settings(run), _thetas(run)], remarks)


def _settings(run: RegressionRun) -> Lines:
    scenario, found = run.scenario, facts(run)
    constants = (*run.optimizer.constants, *run.loss.constants)
    return [
        (tr("Scaling"), tr(SCALES[scenario.scale])),
        (tr("Optimizer"), tr(run.optimizer.title)),
        *((each.symbol, pasteable(each.value)) for each in constants),
        (tr("Batch size"), str(run.batches.size)),
        (tr("Learning rate"), all_rates(run)),
        (tr("Stability limit"), pasteable(run.limit)),
        (tr("Steps"), str(run.length)),
        (tr(run.loss.title), pasteable(found["loss"])),
        (tr("Best possible"), pasteable(run.best)),
        ("R²", pasteable(found["r_squared"])),
    ]


def _thetas(run: RegressionRun) -> Lines:
    found = facts(run)
    columns: dict[str, Vector] = {"θ": found["theta"]}
    if run.optimum is not None:
        columns[tr("Optimum") if run.unique else tr("An optimum")] = found["optimum"]
    if run.scenario.scale != "none":
        columns[tr("θ in scaled units")] = found["theta_trained"]
    return [("", *columns)] + [
        (names.parameter(run.problem, i), *(pasteable(column[i]) for column in columns.values()))
        for i in range(run.problem.parameters)
    ]


def steps_table(run: RegressionRun, with_theta: bool) -> Iterator[list[object]]:
    kinds = ("theta",) if run.scenario.scale == "none" else ("theta", "trained")
    titles = [names.parameter(run.problem, i) for i in range(run.parameters * with_theta)]
    yield ["step", "epoch", "lr", "loss", *(f"{kind}[{name}]" for kind in kinds for name in titles)]
    for step in range(run.length + 1):
        made_by = [run.epoch(step), run.rate_at(step)] if step else [None, None]
        row: list[object] = [step, *made_by, run.loss_at(step)]
        if with_theta:
            theta = run.theta(step)
            row += run.problem.to_original(theta).tolist()
            if run.scenario.scale != "none":
                row += theta.tolist()
        yield row
