"""The settings that choose a formula: a course's convention, a loss or an optimizer."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias, cast

from stepglass.core.formula import Constant, Formula
from stepglass.core.regression.losses import LOSSES
from stepglass.core.regression.run import RegressionRun
from stepglass.core.regression.scenario import RegressionScenario
from stepglass.gui.headless import commands, numbers, option_values
from stepglass.gui.headless.commands import Command, Habit
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.settings import (
    TRAINING,
    Choice,
    Entries,
    Option,
    Setting,
    Typed,
    choice,
    real,
    running,
)
from stepglass.gui.headless.workspace import Workspace
from stepglass.gui.labs.regression.conventions import CONVENTIONS, convention_of

Shown: TypeAlias = Frame[RegressionRun]


def scenario_of(frame: Shown) -> RegressionScenario:
    return cast(RegressionScenario, frame.workspace.scenario)


def _conventions(frame: Shown) -> Entries:
    own = convention_of(scenario_of(frame))
    other = [] if own else [(None, tr(LOSSES[scenario_of(frame).loss].title))]
    return [*other, *((name, tr(each.title)) for name, each in CONVENTIONS.items())]


def _choose_convention(_: Shown, name: str | None) -> Command | Habit:
    return Habit("convention", name) if name else commands.together()


def _follow(name: str) -> Command:
    return commands.change(loss=CONVENTIONS[name].loss, summed=CONVENTIONS[name].summed)


def _is_own_work(frame: Shown) -> bool:
    """Whether the formula may not be the one that our own examples have."""
    scenario = scenario_of(frame)
    return scenario.data.origin in ("file", "typed") or convention_of(scenario) != "mean"


def formulas(field: str, title: str, about: str, known: Mapping[str, Formula]) -> list[Setting]:
    """The choice among some formulas, and a setting for each of their constants."""
    titles = {key: formula.title for key, formula in known.items()}
    constants = {each.name: each for formula in known.values() for each in formula.constants}
    chooser = choice(field, TRAINING, title, about, titles, advanced=True)
    return [chooser, *(_constant(field, each) for each in constants.values())]


def _constant(field: str, constant: Constant) -> Setting:
    name = constant.name

    def used(run: RegressionRun) -> Constant | None:
        return next((each for each in getattr(run, field).constants if each.name == name), None)

    def apply(value: float | None) -> Command:
        """None brings back the formula's own value."""

        def command(workspace: Workspace) -> Workspace:
            given = dict(cast(RegressionScenario, workspace.scenario).constants) | {name: value}
            kept = sorted((key, each) for key, each in given.items() if each is not None)
            return commands.change(constants=tuple(kept))(workspace)

        return command

    def check(_value: float, frame: Shown) -> Command:
        if not any(map(used, frame.runs)):
            title = tr(getattr(frame.run, field).title)
            raise UserError(tr("{formula} has no {name}.", formula=title, name=constant.symbol))
        return commands.together()

    def label(run: RegressionRun) -> str:
        own = used(run) if name in dict(run.scenario.constants) else None
        return f"{own.symbol} = {numbers.number(own.value)}" if own else ""

    control = Typed(
        lambda frame: numbers.typed(getattr(frame.run, field).values[name], 10),
        lambda _, text: apply(real(text) if text else None),
        tip=constant.about,
    )
    option = Option(f"--{name}", constant.about, apply, option_values.number, "X", with_run=check)
    setting = Setting(name, TRAINING, constant.symbol, control, option, label, advanced=True)
    return replace(
        setting,
        in_force=lambda frame: name in dict(scenario_of(frame).constants),
        applies=lambda frame: running(frame) and bool(used(frame.run)),
    )


CONVENTION = Setting(
    "convention",
    TRAINING,
    mark("Course’s formula"),
    Choice(_conventions, lambda frame: convention_of(scenario_of(frame)), _choose_convention),
    Option(
        "--convention",
        mark("How the course writes the squared loss. The window keeps it for new tables."),
        _follow,
        str,
        choices=tuple(CONVENTIONS),
    ),
    advanced=True,
    in_force=_is_own_work,
)
