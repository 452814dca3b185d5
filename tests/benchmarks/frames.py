"""Frames and steps a second, flat out."""

import numpy as np

from stepglass.core.experts import games
from stepglass.core.experts.scenario import ExpertsScenario
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.optimizers import OPTIMIZERS
from stepglass.gui.headless import commands, comparisons
from stepglass.gui.headless.workspace import Cursor
from tests.benchmarks.rig import Rig, endless_regression, endless_winnow

ROUNDS, SECONDS = 5, 2


def play(rig):
    """Medians of frames/s and of steps/s, and the longest gap between two frames."""
    frames, steps, gaps = [], [], []
    rig.session.play()
    for _ in range(ROUNDS):
        rig.paints.clear()
        first = rig.session.frame.step
        rig.wait(SECONDS)
        assert rig.session.frame.playing
        frames.append(len(rig.paints) / SECONDS)
        steps.append((rig.session.frame.step - first) / SECONDS)
        gaps.append(np.diff(rig.paints).max())
    rig.session.pause()
    return np.median(frames), np.median(steps), max(gaps)


def described(result, baseline=None):
    frames, steps, gap = result
    share = f" ({frames / baseline[0]:.2f})" if baseline else ""
    return f"{frames:.1f} frames/s{share}, {steps:,.0f} steps/s, longest gap {gap * 1000:.0f} ms"


def small_case(scenario):
    rig = Rig()
    rig.load(scenario)
    training = play(rig)
    rig.session.seek(Cursor(max(1_000_000, rig.session.frame.length)))
    rig.settle()
    late = play(rig)
    rig.session.seek(Cursor())
    replaying = play(rig)
    yield "replaying computed steps", described(replaying)
    yield "training 200 × 3 (share of replaying)", described(training, replaying)
    yield "training after 1,000,000 steps (share of 200 × 3)", described(late, training)


def big_case(small, big, name):
    rig = Rig()
    rig.load(small)
    baseline = play(rig)
    rig.load(big)
    yield f"training {name} (share of 200 × 3)", described(play(rig), baseline)


def regression():
    return small_case(endless_regression())


def winnow():
    return small_case(endless_winnow())


def big_regression():
    return big_case(endless_regression(), endless_regression(1_000_000, 10), "1,000,000 × 10")


def big_winnow():
    # So wide a table is always separable, so a tiny ε keeps the run going.
    wide = endless_winnow(1_000, 10_000, label_noise=0, rate=1e-7, bias=False, signed=False)
    return big_case(endless_winnow(), wide, "1,000 × 10,000")


def experts():
    """The game is short, so it is played at a pace that makes it last."""
    rig = Rig()
    for rule in ("mwu", "leader"):
        rig.load(ExpertsScenario(games.made("forecasters", 1_000, 10_000), algorithm=rule))
        rig.session.do(commands.set_view(speed=800.0))
        yield f"{rule}, 1,000 experts and 10,000 rounds", described(play(rig))


def pictures():
    """The busiest pictures, each on a run that does not end."""
    rig, wide = Rig(), endless_regression(400, 10)
    slow = [{"optimizer": name, "rate": 1e-7} for name in OPTIMIZERS]
    losses = [{"loss": name} for name in LOSSES if name != "half-mse"]
    for name, variants, view in (
        ("Huber on a map of 11 parameters", [{"loss": "huber"}], {}),
        ("the same in 3D", [{"loss": "huber"}], {"solid": True}),
        ("six optimizers", slow, {"solid": False}),
        ("three losses, a surface each", losses, {}),
    ):
        rig.load(wide)
        rig.session.do(comparisons.race(rig.session.frame.run, variants))
        rig.session.do(commands.set_view(**view))
        rig.wait(2)
        yield name, described(play(rig))
