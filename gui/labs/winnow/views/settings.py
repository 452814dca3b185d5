"""The Winnow lab's settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from stepglass.core.winnow.bound import NoBoundReason
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless import commands, comparisons, names
from stepglass.gui.headless.commands import Intent
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.numbers import number
from stepglass.gui.toolkit.widgets import shared_settings as shared
from stepglass.gui.toolkit.widgets.fields import Choice, Options, Setting
from stepglass.gui.toolkit.widgets.rate_field import RateField, RateRange
from stepglass.gui.toolkit.widgets.shared_settings import (
    DATA,
    TRAINING,
    scenario_choice,
    scenario_toggle,
)

Shown: TypeAlias = Frame[WinnowRun]

_MOST_CLASSES_LISTED = 500


def _epsilon_range(frame: Shown) -> RateRange:
    run = frame.run
    least = min(0.001, run.default_rate / 4)
    if run.margin.value is None:
        return RateRange(least, 0.99, None, tr("With no known margin, the default is 0.1."))
    most = min(run.margin.value / run.problem.rho, 0.5)
    if run.void is NoBoundReason.LARGE_EPSILON and run.scenario.rate is not None:
        warning = tr("Too large: the bound holds only below {limit}", limit=number(most))
        return RateRange(least, 0.99, most, warning, tr("Use the default ε"))
    return RateRange(least, 0.99, most, tr("The bound holds below {limit}", limit=number(most)))


def _uses_rate(frame: Shown) -> bool:
    return bool(frame.runs) and frame.run.learner.uses_rate


def _classes(frame: Shown) -> Options:
    labels = frame.run.problem.labels
    listed = dict.fromkeys([*labels.classes[:_MOST_CLASSES_LISTED], labels.positive])
    return [(name, name) for name in listed]


def _choose_class(frame: Shown, name: str) -> Intent:
    return commands.use_data(replace(frame.run.scenario.data, positive=name, planted=None))


def _is(*algorithms: str) -> Callable[[Shown], bool]:
    return lambda frame: frame.workspace.winnow.scenario.algorithm in algorithms


def _has_class_choice(frame: Shown) -> bool:
    return bool(frame.runs) and shared.TARGET.applies(frame)


SETTINGS: list[Setting[WinnowRun]] = [
    shared.DATA_SET,
    shared.TARGET,
    Setting(
        "positive",
        DATA,
        lambda: Choice(
            mark("Positive class"),
            _classes,
            lambda frame: frame.run.problem.labels.positive,
            _choose_class,
        ),
        applies=_has_class_choice,
    ),
    shared.FEATURES,
    replace(shared.scale_setting("none", "range"), applies=_is("mwu", "perceptron")),
    *shared.RECIPE,
    Setting(
        "algorithm",
        TRAINING,
        partial(scenario_choice, mark("Algorithm"), "algorithm", names.ALGORITHMS),
        True,
    ),
    Setting(
        "rate",
        TRAINING,
        partial(RateField, mark("Step size ε"), _epsilon_range),
        applies=_uses_rate,
    ),
    replace(shared.SCHEDULE, applies=lambda f: _uses_rate(f) and shared.SCHEDULE.applies(f)),
    Setting(
        "bias",
        TRAINING,
        partial(scenario_toggle, mark("Bias"), "bias"),
        applies=_is("mwu", "perceptron"),
    ),
    Setting(
        "signed",
        TRAINING,
        partial(scenario_toggle, mark("Signed weights"), "signed"),
        applies=_is("mwu"),
    ),
    Setting(
        "pick",
        TRAINING,
        partial(scenario_choice, mark("Row to pick"), "pick", names.PICK_RULES),
        True,
    ),
    replace(shared.SEED, applies=lambda frame: frame.workspace.winnow.scenario.pick == "random"),
    shared.STEP_LIMIT,
    shared.PIN,
    shared.race("race-picks", mark("First, worst and random"), comparisons.all_picks),
    shared.race("race-perceptron", mark("Against the perceptron"), comparisons.against_perceptron),
]
