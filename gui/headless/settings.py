"""A setting is declared once: its control in the sidebar, its option, and its label on a run.

An option serves the command line as `--rate-at`, and Python as the keyword `rate_at`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from stepglass.gui.headless import commands, numbers, option_values
from stepglass.gui.headless.commands import Command, Habit, Intent, Trigger
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import mark, tr

DATA, GENERATOR, TRAINING = mark("DATA"), mark("GENERATOR"), mark("TRAINING")
PLOTS, COMPARE = mark("PLOTS"), mark("EXPLORE")
SECTIONS = (DATA, GENERATOR, TRAINING, PLOTS, COMPARE)

Shown: TypeAlias = Frame[Any]
Entries: TypeAlias = Sequence[tuple[Any, str]]  # values and their titles


class Choice(NamedTuple):
    choices: Callable[[Shown], Entries]
    current: Callable[[Shown], object]
    choose: Callable[[Shown, Any], Intent | Trigger | Habit]
    titled: bool = True  # or else its first entry serves as the title


class Toggle(NamedTuple):
    current: Callable[[Shown], bool]
    choose: Callable[[bool], Intent]


class Typed(NamedTuple):
    current: Callable[[Shown], str]
    enter: Callable[[Shown, str], Intent]  # raises UserError for a text that it cannot take
    spaces: bool = False
    placeholder: str = ""
    tip: str = ""
    repeats: bool = False  # Enter leaves the cursor in it, for the next entry


class Slid(NamedTuple):
    """A field with a logarithmic slider under it, whose left end is 0."""

    current: Callable[[Shown], float]
    choose: Callable[[float], Command]
    span: Callable[[Shown], tuple[float, float]]


class Push(NamedTuple):
    act: Callable[[Shown], Intent]  # that of a race is a Command
    # If `act` changes the data to make its point: what `stepglass run` does, which must not.
    on_given_data: Callable[[Shown], Command] | None = None


class RateRange(NamedTuple):
    least: float
    most: float
    danger: float | None  # where trouble starts
    remark: str
    fix: str = ""  # if the remark is a warning, the text of a button that restores the default


class Rate(NamedTuple):
    """A field and a slider for the rate that a run starts with."""

    range_of: Callable[[Shown], RateRange]


Control: TypeAlias = Choice | Toggle | Typed | Slid | Push | Rate | Literal["data sets", "features"]


@dataclass(frozen=True)
class Option:
    flag: str
    about: str
    apply: Callable[[Any], Command] | None = None
    read: Callable[[str], Any] | None = None  # from its text; None makes it a switch
    metavar: str | None = None
    choices: tuple[str, ...] | None = None
    repeats: bool = False  # then `apply` is given a list
    note: str = ""  # follows `about`, untranslated
    with_run: Callable[[Any, Frame[Any]], Command] | None = None  # once the runs are prepared

    @property
    def name(self) -> str:
        return self.flag.removeprefix("--").replace("-", "_")


@dataclass(frozen=True)
class Setting:
    key: str  # what a slide lists to show it
    section: str
    title: str = ""
    control: Control | None = None
    option: Option | None = None
    label: Callable[[Any], str] | None = None  # of a run, shown where compared runs differ in it
    advanced: bool = False  # under "More options", unless it is `in_force`
    in_force: Callable[[Shown], bool] = lambda _: False
    applies: Callable[[Shown], bool] = lambda _: True


def sets(field: str, section: str = TRAINING) -> Callable[[Any], Command]:
    """Gives a field of the scenario a value, or in the section PLOTS a field of the view."""
    command = commands.set_view if section == PLOTS else commands.change
    return lambda value: command(**{field: value})


def _reads(field: str, section: str) -> Callable[[Shown], Any]:
    return lambda f: getattr(f.view if section == PLOTS else f.workspace.scenario, field)


def choice(
    field: str, section: str, title: str, about: str, titles: Mapping[str, str], **more: Any
) -> Setting:
    """The setting of a field that holds one of some names. With no title it is only an option."""
    key, apply = more.pop("key", field), sets(field, section)
    control = Choice(
        more.pop("choices", lambda _: [(name, tr(text)) for name, text in titles.items()]),
        _reads(field, section),
        lambda _, value: apply(value),
    )
    option = Option(f"--{key}", about, apply, str, choices=tuple(titles))
    if section != PLOTS:
        more["label"] = lambda run: tr(titles[getattr(run.scenario, field)])
    return Setting(key, section, title, control if title else None, option, **more)


def switch(field: str, section: str, title: str, about: str, *labels: str, **more: Any) -> Setting:
    """The setting of a field that is on or off, with the `labels` of runs for off and for on."""
    key, apply = more.pop("key", field.replace("_", "-")), sets(field, section)
    control, option = Toggle(_reads(field, section), apply), Option(f"--{key}", about, apply)
    if labels:
        more["label"] = lambda run: tr(labels[getattr(run.scenario, field)])
    return Setting(key, section, title, control if title else None, option, **more)


def amount(
    field: str, section: str, title: str, about: str, label: str, usual: float | None, **more: Any
) -> Setting:
    """The setting of a number of the scenario's, which is on show while it is not the `usual`.

    It is whole, unless the usual one is a float. The `label` of runs has it as {value}.
    """
    key, apply, read = field.replace("_", "-"), sets(field), _reads(field, section)
    counts = not isinstance(usual, float)

    def enter(_: Shown, text: str) -> Command:
        if not counts and text.endswith("%"):
            return apply(real(text[:-1].strip()) / 100)
        return apply((whole if counts else real)(text) if text else usual)

    def labelled(run: Any) -> str:
        value = getattr(run.scenario, field)
        return "" if value is None else tr(label, value=numbers.number(value, 3))

    typed = Typed(lambda f: "" if read(f) is None else numbers.typed(read(f), 10), enter)
    parse, metavar = (option_values.whole, "N") if counts else (option_values.number, "X")
    option = Option(f"--{key}", about, apply, parse, metavar, with_run=more.pop("with_run", None))
    made = Setting(key, section, title, typed, option, labelled, True, lambda f: read(f) != usual)
    return replace(made, **more)


def view_option(field: str, about: str, read: Callable[[str], Any], metavar: str) -> Setting:
    option = Option(f"--{field}", about, sets(field, PLOTS), read, metavar)
    return Setting(field, PLOTS, option=option)


def running(frame: Shown) -> bool:
    return bool(frame.runs)


def real(text: str) -> float:
    if (value := numbers.parse(text)) is None:
        raise UserError(tr("“{text}” is not a number.", text=text))
    return value


def whole(text: str) -> int:
    """Takes 100000, 100 000, 100,000, 100.000 and 1e5 alike: a count has no fraction."""
    grouped = re.fullmatch(r"\d{1,3}([ ,.\u202f]\d{3})+", text)
    value = numbers.parse(re.sub(r"\D", "", text) if grouped else text)
    if value is None or not value.is_integer():
        raise UserError(tr("“{text}” is not a whole number.", text=text))
    return int(value)
