"""Published and worked answers."""

import re

import numpy as np
import pytest
from pytest import approx

from stepglass.core.timeline.timeline import Stop
from tests.core.making import data, noisy, regression

WORKED = np.array(
    [
        [230.1, 37.8, 69.2, 22.1],
        [44.5, 39.3, 45.1, 10.4],
        [17.2, 45.9, 69.3, 12],
        [151.5, 41.3, 58.5, 16.5],
        [180.8, 10.8, 58.4, 17.9],
    ]
)
AS_IN_THE_TEXT = {"scale": "none", "start": (0, 0.1, 0.1, 0.1)}


@pytest.fixture
def worked():
    return regression(data(WORKED[:, :3], WORKED[:, 3]), rate=0.01, **AS_IN_THE_TEXT).finish()


@pytest.fixture(scope="module")
def advertising(shared_data):
    rows = np.loadtxt(shared_data / "advertising.csv", delimiter=",", skiprows=1)
    return data(rows[:, :3], rows[:, 3])


def test_the_worked_step(worked):
    step = worked.explain(1)
    assert step.y_hat == approx([33.71, 12.89, 13.24, 25.13, 25.00], rel=1e-13)
    assert step.loss == approx(53.48334, rel=1e-13)
    assert step.k == approx([23.22, 4.98, 2.48, 17.26, 14.20], rel=1e-13)
    assert step.g == approx([62.14, 10789.438, 2053.46, 3842.276], rel=1e-13)
    for theta in (step.new_theta, worked.theta(1)):
        assert theta == approx([-0.12428, -21.478876, -4.00692, -7.584552], rel=1e-12)


def test_the_worked_example_diverges(worked):
    assert worked.series["loss"].upto(2) == approx([53.48, 1.389e7, 3.67e12], rel=1e-3)
    assert worked.limit == approx(3.88286e-5, rel=1e-6)
    assert (worked.stop, worked.length) == (Stop.DIVERGED, 3)


@pytest.mark.parametrize(
    ("rate", "batch", "steps", "theta", "loss"),
    [
        (0.01, 5, 2, [39.7207256, 5283.91747, 652.609149, 935.159559], 8.80542564e11),
        (1e-5, 1, 200, [0.00268296061, 0.0753164574, 0.125277145, 0.0391793282], 7.07503093),
        (1e-5, 5, 40, [0.000345343279, 0.0715291648, 0.100746848, 0.0744429393], 7.59322944),
        (1e-5, 64, 8, [-3.66197386e-5, 0.0697447525, 0.0968433059, 0.0905572131], 8.36824801),
        (1e-5, 200, 100, [0.00114612641, 0.0677269201, 0.109838043, 0.0623029432], 6.53897238),
    ],
)
def test_advertising_in_file_order(advertising, rate, batch, steps, theta, loss):
    run = regression(
        advertising, rate=rate, batch=batch, max_steps=steps, **AS_IN_THE_TEXT
    ).finish()
    assert run.theta(steps) == approx(theta, rel=1e-8)
    assert run.loss_at(steps) == approx(loss, rel=1e-8)
    assert run.limit == approx(3.3179e-5, rel=1e-4)


def test_standardizing_advertising_takes_122_steps_where_unscaled_is_still_far(advertising):
    standard = regression(advertising).finish()
    assert (standard.stop, standard.length) == (Stop.CONVERGED, 122)
    raw = regression(advertising, scale="none").finish()
    assert raw.stop is Stop.STEP_LIMIT
    assert abs(raw.theta(raw.length)[0] - raw.optimum[0]) > 1


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize(("name", "powers"), [("Norris", 1), ("NoInt1", 1), ("Pontius", 2)])
def test_nist_certified_values(shared_data, name, powers, scale):
    path = shared_data / f"{name}.dat"
    text, (y, x) = path.read_text(), np.loadtxt(path, skiprows=60).T
    certified = [float(value) for value in re.findall(r"^ +B\d +(\S+) +\d", text, re.MULTILINE)]
    deviation = float(re.search(r"Standard Deviation +(\d\S+)", text)[1])
    X = np.column_stack([x ** (power + 1) for power in range(powers)])
    run = regression(data(X, y), scale=scale, bias=name != "NoInt1")
    assert run.problem.to_original(run.optimum) == approx(certified, rel=1e-11, abs=0)
    assert run.best * len(y) / (len(y) - len(certified)) == approx(deviation**2, rel=1e-9, abs=0)


def test_a_badly_scaled_quadratic_keeps_its_digits():
    x = np.arange(1, 21) * 150_000.0
    truth = [6e-4, 7e-7, -3e-15]
    run = regression(data(np.c_[x, x**2], np.polyval(truth[::-1], x)), scale="none")
    assert run.optimum == approx(truth, rel=1e-10, abs=0)


@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_the_stability_limit_is_exact(optimizer):
    limit = regression(noisy(), optimizer=optimizer).limit
    below = regression(noisy(), optimizer=optimizer, rate=0.99 * limit).finish()
    above = regression(noisy(), optimizer=optimizer, rate=1.01 * limit).finish()
    assert (below.stop, above.stop) == (Stop.CONVERGED, Stop.DIVERGED)


def test_default_rates():
    full, single = regression(noisy(), scale="none"), regression(noisy(), scale="none", batch=1)
    X = full.problem.X
    assert full.limit == approx(2 / np.linalg.eigvalsh(2 * X.T @ X / len(X))[-1])
    assert full.rate == approx(full.limit / 10)
    assert single.rate == approx(min(full.rate, 0.5 / (X**2).sum(axis=1).max()))


def test_only_quadratic_losses_and_linear_rules_have_a_limit():
    assert regression(noisy(), loss="mae").limit is None
    assert regression(noisy(), optimizer="adam").limit is None


def test_a_run_stops_at_the_first_state_that_is_close_enough():
    run = regression(noisy()).finish()
    X, close = run.problem.X, 1e-12 * np.var(run.problem.y)
    before, last = (np.mean((X @ (run.theta(run.length - i) - run.optimum)) ** 2) for i in (1, 0))
    assert last < close <= before


def test_mini_batches_converge_only_after_a_whole_epoch_at_the_optimum():
    x = np.arange(10.0)
    run = regression(data(x, 1 + 2 * x), scale="none", start=(1, 2), batch=3).finish()
    assert (run.stop, run.length) == (Stop.CONVERGED, 4)
    assert regression(noisy(), batch=3, max_steps=3000).finish().stop is Stop.STEP_LIMIT


@pytest.mark.parametrize("bias", [True, False])
def test_standardizing_changes_the_units_and_not_the_answer(bias):
    raw, standard = (regression(noisy(), scale=s, bias=bias) for s in ("none", "standard"))
    problem = standard.problem
    assert problem.to_original(standard.optimum) == approx(raw.optimum)
    assert problem.to_trained(*problem.line(standard.optimum)) == approx(standard.optimum)
    features = problem.X[:, int(bias) :]
    assert features.std(axis=0) == approx(1)
    assert np.allclose(features.mean(axis=0), 0) == bias
    assert problem.r_squared(standard.optimum) == approx(1 - raw.best / np.var(problem.y))


def test_averaged_momentum_in_a_valley():
    valley = data([[0.2**0.5, 0], [0, 2]], [0, 0])
    settings = {"scale": "none", "bias": False, "start": (-5, -2), "rate": 0.6}
    run = regression(valley, optimizer="ema", constants=(("beta", 0.5),), **settings).reach(30)
    assert run.theta(30) == approx([-0.0610072592, 6.45162933e-5], rel=1e-8)
