"""The experts game against exact arithmetic, and its bounds against opponents."""

import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stepglass.core.experts import games
from stepglass.core.experts.proof import sides
from stepglass.core.experts.rules import RULES
from stepglass.core.experts.run import ExpertsRun
from stepglass.core.experts.scenario import ExpertsScenario, Game
from stepglass.core.refusal import Refusal
from stepglass.core.timeline.timeline import Stop


def played(game, **settings):
    game = game if isinstance(game, Game) else Game(games.table_of(game), "own", "file")
    return ExpertsRun(ExpertsScenario(game, **settings)).finish()


def test_the_hand_example_has_its_exact_values():
    run = played(games.hand_example())
    after = [(F(3, 2), F(1, 2), 1), (F(3, 4), F(3, 4), F(3, 2)), (F(9, 8), F(3, 8), F(9, 4))]
    after.append((F(9, 8), F(3, 16), F(27, 8)))
    for step, w in enumerate(after, 1):
        assert run.weights(step) == pytest.approx([float(each / sum(w)) for each in w], rel=1e-14)
        assert math.exp(run.series["ln_phi"][step]) == pytest.approx(float(sum(w)), rel=1e-14)
    assert run.series["gain"].upto(4) == pytest.approx([0, 0, 0, 0.5, 1], abs=1e-15)
    assert (run.rate, run.stop, run.best_expert(4)) == (0.5, Stop.FINISHED, 2)
    assert run.series["measure"][4] == pytest.approx(2)


def plain_game(rule, eps, n, rounds, opponent):
    """The rules again, a round at a time, against an opponent who sees p."""
    w, totals, gain, mistakes, table = np.ones(n), np.zeros(n), 0.0, 0, []
    for _ in range(rounds):
        w = 1.0 * (totals >= totals.max() - 1e-9) if rule == "leader" else w / w.max()
        p = w / w.sum()
        table.append(g := opponent(p, totals))
        gain, totals = gain + p @ g, totals + g
        mistakes += p[g > 0].sum() <= p[g <= 0].sum() + 2e-9
        factors = {"mwu": 1 + eps * g, "hedge": np.exp(eps * g), "majority": 1 - eps * (g <= 0)}
        w = w * factors.get(rule, 1)
    return np.array(table), gain, mistakes


def opponents(random):
    def split(p, _):  # the lightest majority is wrong
        order = np.argsort(-p, kind="stable")
        g = np.ones(len(p))
        g[order[: np.searchsorted(p[order].cumsum(), 0.5) + 1]] = -1
        return g

    return [
        split,
        lambda p, _: np.where(p == p.min(), 1.0, -1.0),
        lambda p, totals: np.where(np.arange(len(p)) == totals.argmax(), 1.0, -1.0),
        lambda p, _: np.append(1.0, random.uniform(-1, 1, len(p) - 1)),
        lambda p, _: np.where(p > 1 / len(p), -1.0, random.choice((0.0, 1.0), len(p))),
    ]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(list(RULES)),
    st.floats(0.01, 1),
    st.integers(2, 9),
    st.integers(1, 300),
    st.integers(0, 4),
)
def test_each_bound_holds_at_every_round_against_an_opponent(rule, share, n, rounds, kind):
    eps = share * (RULES[rule].bounded_to or 0.5)
    opponent = opponents(np.random.default_rng([n, rounds]))[kind]
    table, gain, mistakes = plain_game(rule, eps, n, rounds, opponent)
    game = Game(games.table_of(3 * table), "own", "file", rho=3.0)
    run = played(game, algorithm=rule, rate=eps)
    measure, bound = (run.series[name].upto(rounds) for name in ("measure", "bound"))
    if rule == "majority":
        assert measure[-1] == mistakes
    else:
        assert run.series["gain"][rounds] == pytest.approx(3 * gain, abs=1e-7)
    assert run.bounded == (rule != "leader") and (not run.bounded or (measure <= bound).all())
    if rule == "mwu":
        (phi, product), (_, ceiling), *lower = sides(run, rounds)
        assert phi == pytest.approx(product, abs=1e-9) and phi <= ceiling + 1e-9
        assert all(left >= right - 1e-9 for left, right in lower)


@pytest.mark.parametrize("rule", ["mwu", "hedge"])
@pytest.mark.parametrize("name", ["forecasters", "switch", "turns", "heaviest"])
def test_the_default_step_keeps_the_regret_to_a_square_root(name, rule):
    run = played(games.made(name, 2 if name == "turns" else 7, 900), algorithm=rule)
    assert run.series["measure"][900] <= 2 * math.sqrt(900 * math.log(run.parameters))


def test_two_experts_who_take_turns_defeat_the_leader():
    run = played(games.made("turns", 2, 100), algorithm="leader")
    assert (run.series["gain"][100], run.series["best"][100]) == (0.25, 50)


def test_the_opponent_hurts_whoever_is_heaviest_and_any_round_replays_exactly():
    run = played(games.made("heaviest", 4, 700), rate=0.3, rate_changes=((3, 0.01), (9, 0.4)))
    for step in (699, 5, 257, 4):
        w, g = run.weights(step), run.gains(step + 1)
        assert g.tolist().count(-1) == 1 and w[g.argmin()] == pytest.approx(w.max(), rel=1e-8)
        assert run.state(step).ours[0] == run.series["gain"][step]
    assert not run.bounded


def test_a_weight_comes_back_after_half_a_million_losses():
    half = np.tile([1.0, -1.0], (500_000, 1))
    run = played(np.vstack([half, -half]), rate=0.5)
    assert run.length == 1_000_000 and run.weights(500_000).tolist() == [1, 0]
    assert run.weights(run.length) == pytest.approx([0.5, 0.5], abs=1e-4)


@pytest.mark.parametrize(
    ("gains", "settings", "text"),
    [
        ([[1], [2]], {}, "at least two experts"),
        ([[0, 0]], {}, "Every gain is 0"),
        ([[1, 2], [3, math.nan]], {}, "has no number"),
        ([[1, 2]], {"rate": 1.0}, "ε must be"),
        ([[1e200, 2]], {}, "MAGNITUDE"),
    ],
)
def test_what_cannot_be_played_is_refused(gains, settings, text):
    with pytest.raises(Refusal, match=text):
        played(gains, **settings)
