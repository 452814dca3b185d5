"""Every loss, optimizer and learner. A new entry in a registry is tested without being listed."""

import ast
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import ziamath
from pytest import approx
from scipy.optimize import minimize

from stepglass.core.formula import Line, evaluate, trace
from stepglass.core.regression.chart import slice_through
from stepglass.core.regression.loss import Loss
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.optimizers import OPTIMIZERS
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.core.regression.step import step
from stepglass.core.regression.surface import Window, loss_grid
from stepglass.core.timeline.timeline import Stop
from stepglass.core.winnow.learner import Learner
from stepglass.core.winnow.learners import LEARNERS
from stepglass.core.winnow.scenario import WinnowScenario
from stepglass.gui.headless.workspace import View
from tests.by_lab import facts, prepare, step_as_latex, summary_of, write_script
from tests.core.making import data, noisy, regression
from tests.headless.board_runs import check_arithmetic, check_numpy_lines, first_pages, run_of

START = (0.3, -1.2, 0.7, 2.0)
RESIDUALS = np.array([-1e6, -800.0, -7.3, -0.61, -0.013, 0.027, 0.4, 2.9, 55.0, 1e6])
FORMULAS = [*({"loss": key} for key in LOSSES), *({"optimizer": key} for key in OPTIMIZERS)]
every_loss = pytest.mark.parametrize("loss", LOSSES)
every_learner = pytest.mark.parametrize("learner", LEARNERS)
every_formula = pytest.mark.parametrize("formula", FORMULAS, ids=lambda one: "".join(one.values()))


def learning(learner):
    return run_of("winnow", "or", algorithm=learner)


def check_pages(run, turned=False):
    check_numpy_lines(run, turned)
    check_arithmetic(run, turned)
    for page in first_pages(run, turned)[:12]:
        assert page.sentence and page.title
        assert "\\" not in ziamath.Latex(page.equation.latex).mathmlstr()  # no unknown command
    assert step_as_latex(run, 2, View(transposed=turned)).count("\\[") > 4


def printed_by_script(run, folder):
    write_script(run, folder / "run.py")
    lines = subprocess.check_output([sys.executable, folder / "run.py"], encoding="utf-8")
    return [ast.literal_eval(line.rpartition(": ")[2]) for line in lines.splitlines()]


@every_loss
def test_a_term_is_finite_and_least_at_zero_and_k_is_its_slope(loss):
    loss, step = LOSSES[loss], 1e-6 * np.abs(RESIDUALS)
    terms = loss.terms(RESIDUALS)
    assert loss.at(0) == approx(0, abs=1e-15) and np.isfinite(terms).all() and (terms > 0).all()
    assert loss.value(RESIDUALS) == approx(terms.mean())
    slopes = (loss.terms(RESIDUALS + step) - loss.terms(RESIDUALS - step)) / (2 * step)
    assert loss.slope(RESIDUALS) == approx(slopes, rel=1e-5, abs=1e-8)
    assert not loss.quadratic or terms == approx(loss.squares * RESIDUALS**2)


@every_loss
@pytest.mark.parametrize("unit", [1e-3, 1, 1e3])
@pytest.mark.parametrize("scale", ["none", "standard"])
def test_no_search_beats_an_optimum(loss, unit, scale):
    rng = np.random.default_rng(1)
    X = rng.normal(5, 1, (60, 3)) * [1, 30, 0.01]
    y = unit * (X @ [2, 0.1, -40] + rng.standard_t(2, 60))
    run = prepare(RegressionScenario(data(X, y), loss=loss, scale=scale))
    if run.optimum is None:
        assert not (run.loss.convex and run.loss.smooth)
        return
    X, sizes = run.problem.X, unit / np.abs(run.problem.X).mean(axis=0)
    for method, start in (("Nelder-Mead", run.optimum), ("BFGS", run.start)):
        found = minimize(
            lambda u: run.loss.value(X @ (u * sizes) - y), start / sizes, method=method
        )
        assert run.best <= found.fun * (1 + 1e-9)
    assert run.best == approx(run.loss.value(X @ run.optimum - y), rel=1e-9)


@every_loss
def test_a_surface_has_the_loss_at_each_point(loss):
    run = regression(noisy(rows=300), loss=loss)
    window = Window(slice_through(np.array(START), [1, 3]), (-2.0, 3.0), (0.5, 4.0))
    X, y, (xs, ys) = run.problem.X, run.problem.y, window.grid(5)
    expected = [[run.loss.value(X @ (START[0], a, START[2], b) - y) for a in xs] for b in ys]
    assert loss_grid(run, window, 5, lambda _: None) == approx(np.array(expected))


@pytest.mark.parametrize("batch", [None, 1, 5])
@pytest.mark.parametrize("loss", LOSSES)
def test_gradients_match_finite_differences(loss, batch):
    run = regression(noisy(), loss=loss, batch=batch, start=START, scale="none").reach(1)
    working, value, theta = run.explain(1), LOSSES[loss].value, np.array(START)
    X, y = working.X, working.y
    slopes = [
        (value(X @ (theta + h) - y) - value(X @ (theta - h) - y)) / 2e-6 for h in 1e-6 * np.eye(4)
    ]
    assert working.g / len(y) == approx(slopes, rel=1e-6, abs=1e-8)
    assert run.gradient(theta, 1) == approx(slopes, rel=1e-6, abs=1e-8)


@pytest.mark.parametrize(("batch", "shuffle"), [(None, False), (1, False), (5, True)])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("loss", LOSSES)
def test_a_run_is_the_plain_step_repeated(loss, optimizer, batch, shuffle):
    settings = {"loss": loss, "optimizer": optimizer, "batch": batch, "shuffle": shuffle}
    run = regression(noisy(), start=START, rate_changes=((20, 0.003),), **settings).reach(40)
    X, y = run.problem.X, run.problem.y
    theta, memory = run.start, run.state(0).memory
    for t in range(1, 41):
        rows, rate = run.batches.indices(t), run.rate if t < 20 else 0.003
        working = step(X[rows], y[rows], theta, memory, run.objective, run.optimizer, rate, t)
        theta, memory = working.new_theta, working.new_memory
        assert np.allclose([run.theta(t), run.explain(t).new_theta], theta, rtol=1e-9, atol=1e-12)
        assert run.loss_at(t) == approx(run.loss.value(X @ theta - y), rel=1e-9)


@pytest.mark.parametrize("batch", [None, 5])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@every_loss
def test_every_default_rate_gets_most_of_the_way(loss, optimizer, batch):
    run = prepare(RegressionScenario(noisy(), loss=loss, optimizer=optimizer, batch=batch))
    least_squares = run.problem.quadratic.optimum(run.start)
    best = run.best or run.loss.value(run.problem.X @ least_squares - run.problem.y)
    assert run.reach(1500).loss_at(run.length) - best < 0.03 * (run.loss_at(0) - best)


@pytest.mark.parametrize("optimizer", [key for key in OPTIMIZERS if OPTIMIZERS[key].limit])
@pytest.mark.parametrize("share", [None, 0.5])
def test_a_stability_limit_parts_the_runs_that_converge_from_those_that_diverge(optimizer, share):
    shares = [each.name for each in OPTIMIZERS[optimizer].constants if each.share and share]
    settings = {"optimizer": optimizer, "constants": tuple((name, share) for name in shares)}
    limit = regression(noisy(), **settings).limit
    stops = [regression(noisy(), rate=f * limit, **settings).finish().stop for f in (0.98, 1.02)]
    assert stops == [Stop.CONVERGED, Stop.DIVERGED]


@pytest.mark.parametrize("optimizer", [key for key in OPTIMIZERS if not OPTIMIZERS[key].limit])
def test_with_no_limit_a_step_does_not_grow_with_the_gradient(optimizer):
    rule = OPTIMIZERS[optimizer]
    memory = (np.zeros(1),) * len(rule.memory)
    steps = [rule.update(np.zeros(1), memory, np.array([d]), 1.0, 1)[0] for d in (1e6, 1e12)]
    assert steps[0] == approx(steps[1], rel=1e-3)


@every_formula
@pytest.mark.parametrize(("batch", "turned"), [(None, False), (1, False), (3, True)])
def test_the_pages_of_a_formula_are_true(formula, batch, turned):
    scenario = RegressionScenario(noisy(rows=7), batch=batch, start=START, **formula)
    run = prepare(scenario).reach(5)
    check_pages(run, turned)
    for page in first_pages(run, False):
        for shown in (each for each in page.quantities if each.key == "theta_new"):
            assert shown.block([0], range(4))[0] == approx(run.theta(page.step), rel=1e-9)


@every_formula
@pytest.mark.parametrize("batch", [None, 5])
def test_the_script_of_a_formula_repeats_its_run(formula, batch, tmp_path):
    scenario = RegressionScenario(noisy(), batch=batch, shuffle=True, max_steps=60, **formula)
    run = prepare(replace(scenario, constants=(("beta", 0.7), ("delta", 0.6))))
    assert printed_by_script(run, tmp_path) == approx(facts(run)["theta"], rel=1e-9)


@every_learner
def test_a_learner_does_what_its_lines_say_and_keeps_its_bound(learner):
    run = learning(learner).finish()
    w = evaluate(run.learner.first, {"n": run.learner.n})
    for t in range(1, min(run.length, 200) + 1):
        assert run.weights(t - 1) == approx(w, rel=1e-9) and run.standing(t - 1).wrong[run.row(t)]
        w = trace(run.learner.lines, run.learner.inputs(w, run.row(t), run.rate))[-1]["w"]
    assert run.length > 3 and (run.bound is None or run.length <= run.bound)


@every_learner
def test_the_pages_and_the_script_of_a_learner_are_true(learner, tmp_path):
    run = learning(learner)
    check_pages(run)
    assert printed_by_script(run, tmp_path) == approx(run.weights(run.length), rel=1e-9)


def test_a_rule_that_divides_by_zero_is_not_said_to_have_separated(monkeypatch):
    class Normalized(Learner):
        title = "Normalized"
        lines = (Line("update", "q = np.sum(z**2)"), Line("update", "w = w + z / np.sqrt(q)"))

    monkeypatch.setitem(LEARNERS, "normalized", Normalized)
    table = data([[1, 2], [0, 0], [-1, 3]], [1, 1, -1])
    run = prepare(WinnowScenario(table, algorithm="normalized", scale="none", bias=False)).finish()
    assert (run.stop, run.length, facts(run)["errors"]) == (Stop.DIVERGED, 1, 2)
    assert "update 2 would give weights that are not finite" in summary_of(run)


@pytest.mark.parametrize(("steps", "ending"), [(12, "on its way"), (3000, "has settled")])
def test_a_loss_that_is_not_convex_claims_no_optimum(monkeypatch, steps, ending):
    cauchy = Loss(title="Cauchy", term="np.log1p(r**2)", k="2 * r / (1 + r**2)", sentence="")
    monkeypatch.setitem(LOSSES, "cauchy", cauchy)
    run = prepare(RegressionScenario(noisy(), loss="cauchy", max_steps=steps)).finish()
    assert run.best is None and ending in summary_of(run)
