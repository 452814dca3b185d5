"""The regression lab's settings."""

import re
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from stepglass.core.regression.run import RegressionRun
from stepglass.gui.headless import commands, comparisons, names, numbers
from stepglass.gui.headless.commands import Intent
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr, tr_n
from stepglass.gui.labs.regression.views.framing import chosen_axes
from stepglass.gui.toolkit.widgets import shared_settings as shared
from stepglass.gui.toolkit.widgets.fields import (
    Choice,
    Options,
    Setting,
    Toggle,
    Typed,
    real,
    whole,
)
from stepglass.gui.toolkit.widgets.rate_field import RateField, RateRange
from stepglass.gui.toolkit.widgets.shared_settings import (
    DATA,
    PLOTS,
    TRAINING,
    scenario_choice,
    scenario_toggle,
)

Shown: TypeAlias = Frame[RegressionRun]


def _rate_range(frame: Shown) -> RateRange:
    run = frame.run
    if run.limit is None:
        remark = tr("No stability limit here: a step’s length is bounded.")
        return RateRange(run.default_rate / 300, run.default_rate * 100, None, remark)
    remark = tr("Full batch diverges above {limit}", limit=numbers.number(run.limit))
    return RateRange(min(run.limit / 1000, run.default_rate / 10), 4 * run.limit, run.limit, remark)


def _batch(frame: Shown) -> str:
    batches = frame.run.batches
    if batches.full:
        return tr_n("all {count} row", "all {count} rows", batches.rows)
    return tr("{size} of {rows} rows", size=batches.size, rows=numbers.count(batches.rows))


def _enter_batch(frame: Shown, text: str) -> Intent:
    """The first number, so "5 of 200 rows" and "all 200 rows" can be edited in place."""
    found = re.findall(r"[-−]?\d(?:[\d.,e\u202f]| (?=\d))*", text)
    if any(each.startswith(text.casefold()) for each in ("all rows", tr("all rows"), tr("all"))):
        size = None
    else:
        size = whole(found[0] if len(found) == 1 or (found and not text[-1].isdigit()) else text)
    return commands.change(batch=None if size is None or size >= frame.run.problem.rows else size)


def _start(frame: Shown) -> str:
    start = frame.run.start
    return "; ".join(map(numbers.typed, start)) if start.any() or len(start) < 7 else "0"


def _enter_start(frame: Shown, text: str) -> Intent:
    """Values are parted by semicolons, spaces or commas. One value stands for all.

    A lone comma is a decimal mark, as in every other field, unless the text shows otherwise.
    """
    needed, bare = frame.run.problem.parameters, text.strip("()[] ")
    parts = re.split(r"\s*;\s*|,?\s+", bare.rstrip(";")) if bare else ["0"]
    if len(parts) == 1 and needed > 1 and (bare != text or numbers.parse(bare) is None):
        parts = bare.split(",")
    values = tuple(map(real, parts)) * (needed if len(parts) == 1 else 1)
    return commands.change(start=values if any(values) or len(values) != needed else None)


def _parameters(frame: Shown) -> Options:
    problem = frame.run.problem
    return [(index, names.parameter(problem, index)) for index in range(problem.parameters)]


def _axis_setting(which: int, title: str) -> Setting[RegressionRun]:
    def choose(frame: Shown, index: int) -> Intent:
        axes = list(chosen_axes(frame.run, frame.view.axes))
        if axes[1 - which] == index:
            axes.reverse()
        axes[which] = index
        return commands.set_view(axes=tuple(axes))

    def current(frame: Shown) -> int:
        return chosen_axes(frame.run, frame.view.axes)[which]

    make = partial(Choice, title, _parameters, current, choose)
    return Setting(f"axis-{'xy'[which]}", PLOTS, make, applies=_has_slices)


def _slices(frame: Shown) -> Options:
    optimum = tr("The optimum") if frame.run.unique else tr("An optimum")
    return [("optimum", optimum), ("current", tr("The current θ"))]


def _running(frame: Shown) -> bool:
    return bool(frame.runs)


def _has_slices(frame: Shown) -> bool:
    return _running(frame) and frame.run.problem.parameters > 2


def _in_batches(frame: Shown) -> bool:
    return _running(frame) and not frame.run.batches.full


SETTINGS: list[Setting[RegressionRun]] = [
    shared.DATA_SET,
    shared.TARGET,
    shared.FEATURES,
    shared.scale_setting("none", "standard"),
    Setting("bias", DATA, partial(scenario_toggle, mark("Bias b"), "bias"), advanced=True),
    *shared.RECIPE,
    Setting(
        "rate", TRAINING, partial(RateField, mark("Learning rate η"), _rate_range), applies=_running
    ),
    shared.SCHEDULE,
    Setting(
        "batch",
        TRAINING,
        partial(Typed, mark("Batch size"), _batch, _enter_batch),
        applies=_running,
    ),
    Setting(
        "shuffle",
        TRAINING,
        partial(scenario_toggle, mark("Shuffle each epoch"), "shuffle"),
        applies=_in_batches,
    ),
    replace(shared.SEED, applies=lambda frame: _in_batches(frame) and frame.run.scenario.shuffle),
    Setting(
        "optimizer",
        TRAINING,
        partial(scenario_choice, mark("Optimizer"), "optimizer", names.OPTIMIZERS),
        True,
    ),
    Setting("loss", TRAINING, partial(scenario_choice, mark("Loss"), "loss", names.LOSSES), True),
    Setting(
        "start",
        TRAINING,
        partial(Typed, mark("Starting θ"), _start, _enter_start, spaces=True),
        True,
        _running,
    ),
    shared.STEP_LIMIT,
    _axis_setting(0, mark("Surface, across")),
    _axis_setting(1, mark("Surface, up")),
    Setting(
        "slice",
        PLOTS,
        lambda: Choice(
            mark("Slice through"),
            _slices,
            lambda frame: frame.view.slice_through,
            lambda _, value: commands.set_view(slice_through=value),
        ),
        True,
        _has_slices,
    ),
    Setting(
        "hessian",
        PLOTS,
        lambda: Toggle(
            mark("Hessian’s axes"),
            lambda frame: frame.view.hessian,
            lambda on: commands.set_view(hessian=on),
        ),
        True,
        lambda frame: _running(frame) and frame.run.loss.quadratic,
    ),
    Setting(
        "best-line",
        PLOTS,
        lambda: Toggle(
            mark("Best line in the fit"),
            lambda frame: frame.view.best_line,
            lambda on: commands.set_view(best_line=on),
        ),
        True,
        lambda frame: _running(frame) and len(frame.run.problem.dataset.features) == 1,
    ),
    shared.PIN,
    shared.race("race-rates", mark("Three learning rates"), comparisons.three_rates),
    shared.race("race-batches", mark("Batch 1, 5 and all"), comparisons.three_batches),
    shared.race("race-scalings", mark("Raw and standardized"), comparisons.both_scalings),
    shared.race("race-optimizers", mark("All optimizers"), comparisons.all_optimizers),
    shared.race("race-losses", mark("MSE and MAE"), comparisons.both_losses),
]
