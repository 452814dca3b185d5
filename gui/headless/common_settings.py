"""The settings that any lab may list among its own."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from stepglass.core import limits
from stepglass.core.timeline.run import Run
from stepglass.gui.headless import commands, numbers, option_values
from stepglass.gui.headless.commands import Command, Intent, Trigger
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.settings import (
    COMPARE,
    DATA,
    PLOTS,
    TRAINING,
    Choice,
    Entries,
    Option,
    Push,
    Rate,
    RateRange,
    Setting,
    Shown,
    Typed,
    choice,
    real,
    running,
    sets,
    switch,
    view_option,
    whole,
)
from stepglass.gui.headless.workspace import Workspace


def rate(
    title: str, symbol: str, flag: str, about: str, range_of: Callable[[Shown], RateRange]
) -> Setting:
    def label(run: Run) -> str:
        """A default rate follows from the other settings, so it is no difference of its own."""
        changes = run.scenario.rate_changes
        if run.scenario.rate is None and not changes:
            return tr("default {rate}", rate=symbol)
        rates = (run.rate, *(later for _, later in changes[:3]))
        return f"{symbol} = {' → '.join(numbers.number(each, 3) for each in rates)}"

    option = Option(flag, about, sets("rate"), option_values.number, "X", with_run=_check_rate)
    return Setting("rate", TRAINING, title, Rate(range_of), option, label, applies=_uses_rate)


def race(name: str, title: str, *makers: Callable[[Any], Command]) -> Setting:
    """A ready-made set of runs, made from the current one. The `makers` are those of a Push.

    It is an entry of the Compare list, `--compare NAME`, and a button that a slide may show.
    """
    acts = (partial(lambda make, frame: make(frame.run), make) for make in makers)
    return replace(PIN, key=RACE + name, title=title, control=Push(*acts))


def question(name: str, title: str, act: Callable[[Shown], Intent]) -> Setting:
    """What a class may ask next. It heads the Look deeper list, and a slide may show its button."""
    return replace(PIN, key=_QUESTION + name, title=title, control=Push(act))


def _pushes(frame: Shown, questions: bool) -> list[Setting]:
    pushes = (each for each in frame.lab.settings if isinstance(each.control, Push))
    return [each for each in pushes if each.key.startswith(_QUESTION) == questions]


def _comparisons(frame: Shown) -> Entries:
    pushes = _pushes(frame, questions=False)
    ends = [(_UNPIN, tr("Unpin all runs"))] * bool(frame.workspace.current.pinned)
    return [
        (None, tr("Compare runs…")),
        *((each.control, tr(each.title)) for each in pushes),
        *ends,
    ]


def _studies(frame: Shown) -> Entries:
    cards = [card for card in frame.lab.cards() if card.wants_stage or card.wants_lead]
    questions = _pushes(frame, questions=True) * running(frame)
    return [
        (None, tr("Look deeper…")),
        *((each.control, tr(each.title)) for each in questions),
        *((card.key, tr(card.title)) for card in cards),
    ]


def _look_deeper(frame: Shown, entry: Push | str | None) -> Intent | Trigger:
    if isinstance(entry, Push):
        return entry.act(frame)
    return Trigger(f"card-{entry}") if entry else commands.together()


def _on_a_slide(frame: Shown) -> bool:
    return running(frame) and frame.view.controls is not None


def _uses_rate(frame: Shown) -> bool:
    return running(frame) and frame.run.uses_rate


def _check_rate(_value: object, frame: Shown) -> Command:
    if not any(run.uses_rate for run in frame.runs):
        raise UserError(tr("This algorithm has no rate to set."))
    return commands.together()


def _wants_schedule(frame: Shown) -> bool:
    """A schedule is asked for under "More options", and stays on show for as long as it exists."""
    view = frame.view
    offered = view.more_options or view.controls is not None  # a slide lists what it shows
    return _uses_rate(frame) and (offered or bool(frame.workspace.scenario.rate_changes))


def _schedule(frame: Shown) -> str:
    changes = frame.run.scenario.rate_changes
    return "; ".join(f"{step}: {numbers.typed(rate, 10)}" for step, rate in changes)


def _enter_schedule(frame: Shown, text: str) -> Command:
    changes = {}
    for entry in filter(None, re.split(r"\s*;\s*|,\s+", text)):
        step, colon, rate = entry.rpartition(":")
        changes[whole(step.strip()) if colon else frame.step + 1] = real(rate.strip())
    if not all(1 <= step <= limits.STEPS for step in changes):
        most = numbers.count(limits.STEPS)
        raise UserError(tr("{name}: from {least} to {most}.", name=tr("Step"), least=1, most=most))
    return commands.set_schedule(tuple(sorted(changes.items())))


def _rates_from(changes: list[tuple[int, float]]) -> Command:
    ordered = sorted(dict(changes).items())
    return commands.together(*(commands.set_rate_from(step - 1, rate) for step, rate in ordered))


def _limit_all(steps: int) -> Command:
    """The option holds for pinned runs too."""

    def command(workspace: Workspace) -> Workspace:
        pinned = tuple(each.limited(steps) for each in workspace.current.pinned)
        return commands.set_step_limit(steps)(commands.set_state(pinned=pinned)(workspace))

    return command


RACE, _QUESTION = "race-", "ask-"
DATA_SET = Setting("data", DATA, mark("Data set"), "data sets")
SCHEDULE = Setting(
    "schedule",
    TRAINING,
    mark("Rate schedule"),
    Typed(
        _schedule,
        _enter_schedule,
        spaces=True,
        placeholder=mark("step: rate; step: rate"),
        tip=mark("A rate with no step acts from the next step."),
    ),
    Option(
        "--rate-at",
        mark("Use another learning rate or ε from this step on. May be repeated."),
        _rates_from,
        option_values.rate_change,
        "STEP:VALUE",
        repeats=True,
        with_run=_check_rate,
    ),
    applies=_wants_schedule,
)
SEED = Setting(
    "seed",
    TRAINING,
    mark("Seed"),
    Typed(lambda f: str(f.workspace.scenario.seed), lambda _, text: sets("seed")(whole(text))),
    Option(
        "--seed",
        mark("For shuffles, held-out rows, random picks and generated data. Default: 0."),
        sets("seed"),
        option_values.whole,
        "N",
    ),
    lambda run: tr("seed {seed}", seed=run.scenario.seed),
    advanced=True,
)
STEP_LIMIT = Setting(
    "steps",
    TRAINING,
    mark("Step limit"),
    Typed(
        lambda frame: str((frame.run if frame.runs else frame.workspace.scenario).max_steps),
        lambda _, text: commands.set_step_limit(whole(text)),
    ),
    Option(
        "--steps",
        mark("The most updates to make. Default:"),
        _limit_all,
        option_values.whole,
        "N",
        note=f"{limits.DEFAULT_STEPS}.",
    ),
    lambda run: tr("limit {steps}", steps=numbers.count(run.max_steps)),
    advanced=True,
)
PIN = Setting(
    "pin", COMPARE, mark("Pin this run"), Push(lambda _: commands.pin), applies=_on_a_slide
)
_UNPIN = Push(lambda _: commands.set_pinned(()))
COMPARISONS = Setting(
    "compare",
    COMPARE,
    mark("Compare runs"),
    Choice(
        _comparisons,
        lambda _: None,
        lambda f, push: push.act(f) if push else commands.together(),
        titled=False,
    ),
    applies=running,
)
STUDIES = Setting(
    "studies",
    COMPARE,
    mark("Look deeper"),
    Choice(
        _studies,
        lambda _: None,
        _look_deeper,
        titled=False,
    ),
)
_TOOLS = dict.fromkeys(("move", "add", "add-negative", "erase"), "")
VIEW = (
    view_option("digits", mark("The digits on the blackboard."), option_values.digits, "N"),
    view_option(
        "speed", mark("Steps a second, in a GIF or a saved document."), option_values.speed, "X"
    ),
    choice("tool", PLOTS, "", mark("What a click on the data does."), _TOOLS),
    switch("ask", PLOTS, "", mark("Hide the phase’s result, to ask the class.")),
    switch("by_column", PLOTS, "", mark("Add up the weights of the words in each column")),
    switch("equation_numbers", PLOTS, "", mark("Number the formulas.")),
    switch("more_options", PLOTS, "", mark("Unfold the further settings.")),
)
