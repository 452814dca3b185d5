import numpy as np
import pytest
from pytest import approx

from core.scenario import WinnowScenario
from core.winnow.bound import Verdict
from core.winnow.problem import WinnowProblem
from gui.model.errors import Cancelled
from gui.services import programmes
from tests.core.making import (
    PLAIN,
    data,
    folded,
    labelled,
    least_absolute,
    noisy,
    regression,
    widest,
)


def problem_of(table, **settings):
    return WinnowProblem(WinnowScenario(table, **settings))


def test_the_hand_example_s_margin():
    problem = problem_of(folded([[1, 0, 2], [1, 1, 0], [1, -2, 1], [-1, -2, 2]]), **PLAIN)
    margin = programmes.solve_margin(problem, signed=False)
    assert (margin.value, *margin.weights) == approx([0.5, 0.5, 0, 0.5])


@pytest.mark.parametrize(("rows", "features"), [(2, 1), (40, 4), (15, 60), (1800, 6)])
def test_the_margin_matches_scipy(rows, features):
    problem = problem_of(labelled(rows, features))
    margin, Z = programmes.solve_margin(problem, signed=True), np.hstack([problem.Z, -problem.Z])
    assert margin.value == approx(widest(Z)[0], rel=1e-8)
    assert (Z @ margin.weights).min() == approx(margin.value)
    assert margin.weights.min() >= 0
    assert margin.weights.sum() == approx(1)


@pytest.mark.parametrize("unit", [1e-4, 1e-6, 1e-8])
def test_a_margin_that_is_tiny_beside_rho_is_found(unit):
    Z = np.random.default_rng(9).normal(size=(60, 4))
    Z[:, :2] = (1 + np.abs(Z[:, :2])) * unit
    margin = programmes.solve_margin(problem_of(folded(Z), **PLAIN), signed=True)
    assert margin.value >= 0.999 * Z[:, :2].mean(axis=1).min()


@pytest.mark.parametrize(
    ("Z", "signed", "verdict"),
    [
        ([[-1, 0], [-2, 1]], False, Verdict.NEEDS_NEGATIVE),
        ([[-1, 0], [-2, 1]], True, Verdict.SEPARABLE),
        ([[1, 2], [-1, -2]], False, Verdict.NOT_SEPARABLE),
        ([[1, 2], [-1, -2]], True, Verdict.NOT_SEPARABLE),
        ([[1, 2], [0, 0]], True, Verdict.NOT_SEPARABLE),
    ],
)
def test_why_there_is_no_margin(Z, signed, verdict):
    assert programmes.solve_margin(problem_of(folded(Z), **PLAIN), signed).verdict is verdict


def test_a_mislabelled_row_is_the_one_in_the_way():
    table = data([-5, -4, -3, -2, 2, 3, 4, 5, -3.5], [-1] * 4 + [1] * 5)
    assert programmes.rows_in_the_way(problem_of(table)).tolist() == [8]


@pytest.mark.parametrize("scale", ["standard", "none"])
@pytest.mark.parametrize(("rows", "features"), [(1, 1), (3, 6), (41, 3), (200, 5)])
def test_the_least_absolute_error_matches_scipy(rows, features, scale):
    problem = regression(noisy(rows, features), scale=scale).problem
    ours, theirs = programmes.least_absolute(problem), least_absolute(problem.X, problem.y)
    errors = [np.abs(problem.X @ theta - problem.y).mean() for theta in (ours, theirs)]
    assert errors[0] == approx(errors[1], rel=1e-10, abs=1e-12)


@pytest.mark.parametrize("height", [1e2, 1e7, 1e12])
def test_mae_does_not_care_how_far_an_outlier_is(height):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(31, 2)), rng.normal(size=31)
    near, far = (regression(data(X, np.append(y[:-1], top))).problem for top in (50, height))
    assert programmes.least_absolute(far) == approx(least_absolute(near.X, near.y), rel=1e-8)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_mae_in_extreme_units(unit):
    problem = regression(data([1, 2, 3, 4, 5], np.array([3, 5, 70, 9, 11]) * unit)).problem
    assert problem.to_original(programmes.least_absolute(problem)) / unit == approx([1, 2])


def test_out_of_time_the_answer_is_unknown(monkeypatch):
    monkeypatch.setattr(programmes, "SECONDS", 0)
    assert programmes.solve_margin(problem_of(labelled()), True).verdict is Verdict.UNKNOWN
    assert programmes.rows_in_the_way(problem_of(labelled())) is None
    assert programmes.least_absolute(regression(noisy()).problem) is None


def test_a_solve_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        programmes.solve_margin(problem_of(labelled(300, 50)), True, cancel)
