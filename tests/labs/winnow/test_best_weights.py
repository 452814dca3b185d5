"""What a Winnow run reports when it finds no separator, or knows no exact margin."""

from dataclasses import replace

import numpy as np
import pytest

from stepglass.core.winnow.run import Tally, WinnowRun
from stepglass.core.winnow.scenario import WinnowScenario
from stepglass.gui.labs.winnow import outcomes
from tests.by_lab import facts, prepare, summary_of
from tests.core.making import data, labelled


def overlapping(rows, features):
    rng = np.random.default_rng(4)
    X = rng.normal(size=(rows, features))
    return data(X, np.where(X[:, 0] + X[:, 1] + 0.5 * rng.normal(size=rows) > 0.3, 1, -1))


@pytest.mark.parametrize("algorithm", ["mwu", "perceptron"])
@pytest.mark.parametrize(("rows", "features", "gap"), [(80, 3, 1), (3000, 20, 4)])
def test_the_best_state_is_the_best_of_those_tallied(algorithm, rows, features, gap):
    scenario = WinnowScenario(overlapping(rows, features), algorithm=algorithm, max_steps=601)
    run = prepare(scenario).finish()
    steps = [*range(0, 601, gap), 601]
    assert run.tally_gap == gap
    assert run.best == min(Tally(int(run.standing(step).wrong.sum()), step) for step in steps)


@pytest.mark.parametrize("change", [{"max_steps": 300}, {"rate_changes": ((600, 0.5),)}])
def test_a_run_that_takes_over_steps_has_the_same_best_as_a_fresh_one(change):
    scenario = WinnowScenario(overlapping(300, 8), max_steps=3000)
    changed = replace(scenario, **change)
    heir = prepare(changed, [prepare(scenario).finish()])
    assert heir.length > 0
    assert heir.finish().best == prepare(changed).finish().best


def test_the_report_gives_the_best_weights_beside_the_guess():
    run = prepare(WinnowScenario(overlapping(400, 4), max_steps=2000)).finish()
    found, problem = facts(run), run.problem
    scores = np.hstack([problem.Z, -problem.Z]) @ found["best_weights"]
    assert found["best_errors"] == (scores <= 0).sum() < found["errors"]
    assert found["best_errors"] < found["majority_errors"] == (problem.y > 0).sum()
    assert (found["separable"], found["margin_upper"]) == (False, 0)
    assert f"Weight at the best step, {found['best_step']}" in summary_of(run)
    assert outcomes.best_seen(run) in summary_of(run)


def test_a_run_that_separates_settles_what_the_margin_left_open():
    run = WinnowRun(WinnowScenario(labelled()))
    assert run.separable is None
    doubt = outcomes.expectation(run)
    found = facts(run.finish())
    assert (found["separable"], found["best_errors"], found["best_step"]) == (True, 0, run.length)
    assert "separable" in doubt and "separable" not in summary_of(run)


def test_a_lower_bound_is_reported_as_one_and_gives_a_bound():
    run = prepare(WinnowScenario(labelled(600, 600))).finish()
    found = facts(run)
    assert found["margin_is_lower_bound"] and found["margin"] < found["margin_upper"]
    assert found["steps"] <= found["bound"] and found["stop"] == "separated"
    assert f"≥ {found['margin']}" in summary_of(run)
