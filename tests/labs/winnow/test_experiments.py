from dataclasses import replace

import numpy as np
import pytest

from stepglass.gui.labs.winnow.experiments import (
    FIXED,
    PERCEPTRON,
    PLANS,
    WINNOW,
    outcomes,
    spreads,
)


def run(name, **changes):
    found = list(outcomes(replace(PLANS[name], seeds=2, **changes), 0))
    assert all(o.updates <= o.bound for o in found if o.bound is not None)
    return found


def means(found, contender):
    return [spread.mean for spread in spreads(found, contender)]


def exponent(found, contender):
    values = [spread.value for spread in spreads(found, contender)]
    return np.polyfit(np.log(values), np.log(means(found, contender)), 1)[0]


def test_winnow_grows_as_ln_n_and_the_perceptron_far_faster():
    found = run("features", values=(10, 100, 1000))
    winnow = means(found, WINNOW)
    assert winnow == pytest.approx([15, 50, 81], rel=0.25)
    assert means(found, PERCEPTRON) == pytest.approx([14, 173, 693], rel=0.25)
    assert winnow[2] / winnow[1] == pytest.approx(np.log(1000) / np.log(100), rel=0.15)
    bounds = [spread.bound for spread in spreads(found, WINNOW)]
    assert bounds == pytest.approx(36 * np.log([10, 100, 1000]))


def test_updates_grow_faster_than_one_over_the_margin_and_no_faster_than_its_square():
    found = run("margin")
    assert -2 < exponent(found, WINNOW) < -1.3
    assert all(outcome.bound is not None for outcome in found)


def test_an_outlier_costs_its_square_at_the_default_epsilon_and_its_size_at_a_fixed_one():
    found = run("outlier", values=(1.0, 3.0, 10.0))
    assert means(found, WINNOW) == pytest.approx([97, 679, 7238], rel=0.15)
    assert exponent(found, WINNOW) == pytest.approx(2, abs=0.2)
    assert exponent(found, FIXED) == pytest.approx(1, abs=0.2)
    assert [spread.bound is None for spread in spreads(found, FIXED)] == [False, True, True]


def test_a_spread_spans_the_seeds_and_each_round_has_new_ones():
    plan = replace(PLANS["margin"], values=(0.1,), seeds=3)
    found = list(outcomes(plan, 1))
    updates = [outcome.updates for outcome in found]
    (spread,) = spreads(found, WINNOW)
    assert [outcome.trial.recipe.seed for outcome in found] == [3, 4, 5]
    assert min(updates) == spread.least < spread.mean < spread.most == max(updates)
