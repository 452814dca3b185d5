"""The settings that both labs have."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from stepglass.core.data.generators import RANGES, SETTINGS
from stepglass.gui.headless import commands, examples, names, numbers
from stepglass.gui.headless.commands import Intent, Slow
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame, Run
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.toolkit.widgets.data_set_field import DataSetField
from stepglass.gui.toolkit.widgets.feature_picker import FeaturePicker
from stepglass.gui.toolkit.widgets.fields import (
    Choice,
    Options,
    Push,
    Setting,
    Toggle,
    Typed,
    real,
    whole,
)
from stepglass.gui.toolkit.widgets.rate_field import ScheduleField

DATA, GENERATOR, TRAINING = mark("DATA"), mark("GENERATOR"), mark("TRAINING")
PLOTS, COMPARE = mark("PLOTS"), mark("COMPARE")
SECTIONS = (DATA, GENERATOR, TRAINING, PLOTS, COMPARE)

_RECIPE = {
    "rows": mark("Number of rows"),
    "features": mark("Number of features"),
    "relevant": mark("Relevant features"),
    "noise": mark("Noise"),
    "margin": mark("Margin"),
    "correlation": mark("Correlation"),
    "outliers": mark("Outliers"),
    "label_noise": mark("Share of wrong labels"),
    "outlier_size": mark("Size of row 1"),
    "seed": mark("Seed of the data"),
}
_FIRST_RECIPE_SETTINGS = ("rows", "features")
_WHOLE = ("rows", "features", "relevant", "outliers", "seed")


def scenario_choice(title: str, name: str, titles: Mapping[Any, str]) -> Choice[Any]:
    return Choice(
        title,
        lambda _: [(value, tr(text)) for value, text in titles.items()],
        lambda frame: getattr(frame.workspace.scenario, name),
        lambda _, value: commands.change(**{name: value}),
    )


def scenario_toggle(title: str, name: str) -> Toggle[Any]:
    return Toggle(
        title,
        lambda frame: bool(getattr(frame.workspace.scenario, name)),
        lambda value: commands.change(**{name: value}),
    )


def scale_setting(*scales: str) -> Setting[Any]:
    titles = {scale: names.SCALES[scale] for scale in scales}
    return Setting("scale", DATA, partial(scenario_choice, mark("Scaling"), "scale", titles))


def race(key: str, title: str, make: Callable[[Any], Intent]) -> Setting[Any]:
    """A button that replaces the pinned runs with a ready-made set, made from the current run."""
    return replace(PIN, key=key, make=partial(Push, title, lambda frame: make(frame.run)))


def _targets(frame: Frame[Run]) -> Options:
    columns, any_kind = frame.workspace.scenario.data.table.columns, frame.workspace.lab == "winnow"
    return [(c.name, c.name) for c in columns if c.kind != "empty" and (any_kind or not c.levels)]


def _choose_target(frame: Frame[Run], name: str) -> Intent:
    data = frame.workspace.scenario.data
    return commands.use_data(data if name == data.target else commands.retarget(data, name))


def _enter_recipe(name: str, frame: Frame[Run], text: str) -> Intent:
    value, (least, most) = (whole if name in _WHOLE else real)(text), RANGES[name]
    if not least <= value <= most:
        limits = {"least": numbers.typed(least), "most": numbers.typed(most, 10)}
        raise UserError(tr("{name}: from {least} to {most}.", name=tr(_RECIPE[name]), **limits))
    data = frame.workspace.scenario.data
    settings = {name: value}
    return Slow(
        tr("Generating…"), lambda _: commands.use_data(examples.regenerate(data, **settings))
    )


def _recipe_setting(name: str) -> Setting[Any]:
    def applies(frame: Frame[Run]) -> bool:
        recipe = frame.workspace.scenario.data.recipe
        return recipe is not None and name in ("seed", *SETTINGS[recipe.rule])

    def current(frame: Frame[Run]) -> str:
        return numbers.typed(getattr(frame.workspace.scenario.data.recipe, name), 10)

    make = partial(Typed, _RECIPE[name], current, partial(_enter_recipe, name))
    return Setting(f"recipe-{name}", GENERATOR, make, name not in _FIRST_RECIPE_SETTINGS, applies)


def _wants_schedule(frame: Frame[Run]) -> bool:
    """A schedule is asked for under "More options", and stays on show for as long as it exists."""
    view = frame.view
    offered = view.more_options or view.controls is not None  # a slide lists what it shows
    return bool(frame.runs) and (offered or bool(frame.workspace.scenario.rate_changes))


def _table_has_choices(frame: Frame[Run]) -> bool:
    data = frame.workspace.scenario.data
    return data.origin != "drawn" and (data.recipe is None or frame.view.more_options)


DATA_SET: Setting[Any] = Setting("data", DATA, DataSetField)
TARGET: Setting[Any] = Setting(
    "target",
    DATA,
    lambda: Choice(
        mark("Predict"), _targets, lambda f: f.workspace.scenario.data.target, _choose_target
    ),
    applies=_table_has_choices,
)
FEATURES: Setting[Any] = Setting("features", DATA, FeaturePicker, applies=_table_has_choices)
RECIPE = [_recipe_setting(name) for name in _RECIPE]
SCHEDULE: Setting[Any] = Setting("schedule", TRAINING, ScheduleField, applies=_wants_schedule)
STEP_LIMIT: Setting[Any] = Setting(
    "steps",
    TRAINING,
    lambda: Typed(
        mark("Step limit"),
        lambda frame: str(frame.workspace.scenario.max_steps),
        lambda _, text: commands.set_step_limit(whole(text)),
    ),
    advanced=True,
)
SEED: Setting[Any] = Setting(
    "seed",
    TRAINING,
    lambda: Typed(
        mark("Seed"),
        lambda frame: str(frame.workspace.scenario.seed),
        lambda _, text: commands.change(seed=whole(text)),
    ),
    advanced=True,
)
PIN: Setting[Any] = Setting(
    "pin",
    COMPARE,
    lambda: Push(mark("Pin this run"), lambda _: commands.pin),
    advanced=True,
    applies=lambda frame: bool(frame.runs),
)
