"""The bundled data sets and the generators, each as a scenario that is ready to play."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from stepglass.core.data.dataset import default_features
from stepglass.core.data.generators import generate
from stepglass.core.data.table import Column, Table, numbers, words
from stepglass.core.scenario import Data, Recipe, RegressionScenario, Scenario, WinnowScenario
from stepglass.gui.headless.assets import ASSETS
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.workspace import DEFAULT_CARDS, Lab, LabState, Workspace

CANVAS = "canvas"
PIXELS = tuple(f"pixel {row}.{column}" for row in range(1, 9) for column in range(1, 9))
_TEXT_COLUMNS = {"iris": ("species",), "penguins": ("species", "island", "sex")}


@dataclass(frozen=True)
class Example:
    title: str
    build: Callable[[], Scenario]


@cache
def bundled_table(name: str) -> Table:
    path = ASSETS / "data" / f"{name}.csv"
    header, *lines = path.read_text(encoding="utf-8").splitlines()
    titles = header.split(",")
    if name not in _TEXT_COLUMNS:
        return Table(map(numbers, titles, np.loadtxt(lines, delimiter=",", unpack=True)))
    return Table(
        words(title, [cell or None for cell in cells])
        if title in _TEXT_COLUMNS[name]
        else numbers(title, [float(cell or "nan") for cell in cells])
        for title, *cells in zip(titles, *csv.reader(lines), strict=True)
    )


def _bundled(name: str, target: str, *features: str, positive: str | None = None) -> Data:
    table = bundled_table(name)
    chosen = features or default_features(table, target)
    return Data(table, name, "bundled", target, chosen, positive)


def _iris() -> RegressionScenario:
    return RegressionScenario(_bundled("iris", "petal length", "petal width"), scale="none")


def _worked_example() -> RegressionScenario:
    data = _bundled("worked-example", "Sales")
    return RegressionScenario(data, scale="none", rate=0.01, start=(0.0, 0.1, 0.1, 0.1))


def _digits() -> WinnowScenario:
    digits = bundled_table("digits")
    pixels = [Column(name, digits[name].values / 16) for name in PIXELS]
    table = Table([*pixels, digits["digit"]])
    return WinnowScenario(Data(table, "digits", "bundled", "digit", PIXELS, "8"), scale="none")


def plain_winnow(data: Data) -> WinnowScenario:
    """The algorithm as the course text has it: no scaling, no bias, no negative weights."""
    return WinnowScenario(data, scale="none", bias=False, signed=False)


def _canvas(*features: str) -> Data:
    table = Table(Column(name, np.empty(0)) for name in (*features, "y"))
    return Data(table, CANVAS, "drawn", "y", features)


EXAMPLES: dict[Lab, dict[str, Example]] = {
    "regression": {
        "iris": Example(mark("Iris petals"), _iris),
        "worked-example": Example(mark("Worked example"), _worked_example),
        "penguins": Example(
            mark("Penguins"),
            lambda: RegressionScenario(_bundled("penguins", "body_mass_g", "flipper_length_mm")),
        ),
        "diabetes": Example(
            mark("Diabetes"), lambda: RegressionScenario(_bundled("diabetes", "progression"))
        ),
        "line": Example(
            mark("Generated: noisy line"),
            lambda: RegressionScenario(generate(Recipe("line", rows=60)), scale="none"),
        ),
        CANVAS: Example(mark("Empty canvas"), lambda: RegressionScenario(_canvas("x"))),
    },
    "winnow": {
        "digits": Example(mark("Digits 3 and 8"), _digits),
        "hand-example": Example(
            mark("Hand example"), lambda: plain_winnow(_bundled("hand-example", "y"))
        ),
        "iris": Example(
            mark("Iris petals"),
            lambda: WinnowScenario(
                _bundled("iris", "species", "petal length", "petal width", positive="setosa")
            ),
        ),
        "penguins": Example(
            mark("Penguins"),
            lambda: WinnowScenario(
                _bundled("penguins", "species", "bill_depth_mm", "body_mass_g", positive="Gentoo")
            ),
        ),
        "majority": Example(
            mark("Generated: majority"),
            lambda: plain_winnow(generate(Recipe("majority", rows=1000, features=100))),
        ),
        "plane": Example(
            mark("Generated: margin"),
            lambda: plain_winnow(generate(Recipe("plane", rows=120, features=20, margin=0.15))),
        ),
        "or": Example(
            mark("Generated: OR of r"),
            lambda: WinnowScenario(
                generate(Recipe("or", rows=300, features=64)), "none", algorithm="littlestone"
            ),
        ),
        CANVAS: Example(mark("Empty canvas"), lambda: WinnowScenario(_canvas("x1", "x2"))),
    },
}


def example(lab: Lab, name: str) -> Scenario:
    return EXAMPLES[lab][name].build()


def outgrown_settings(scenario: Scenario) -> list[str]:
    """Which of an example's own "rate" and "start" were made for settings that have changed."""
    data = scenario.data
    if not isinstance(scenario, RegressionScenario) or data.origin != "bundled":
        return []
    original = example("regression", data.name)
    made_for = {"rate": ("data", "bias", "scale", "optimizer", "loss"), "start": ("data", "bias")}
    return [
        own
        for own, names in made_for.items()
        if any(getattr(scenario, name) != getattr(original, name) for name in names)
    ]


def for_table(lab: Lab, data: Data) -> Scenario:
    """The safe defaults for a user's own table."""
    return RegressionScenario(data) if lab == "regression" else WinnowScenario(data)


def data_title(lab: Lab, data: Data) -> str:
    known = None if data.origin == "file" else EXAMPLES[lab].get(data.name)
    title = tr(known.title) if known else data.name
    if data.origin == "drawn":
        return tr("Drawn by hand") if len(data.table) else title
    return tr("{name} (edited)", name=title) if data.edited else title


def regenerate(data: Data, **settings: Any) -> Data:
    """A generated table again, with some of its recipe changed."""
    assert data.recipe is not None
    return generate(replace(data.recipe, **settings))


def opening_workspace() -> Workspace:
    return Workspace(
        LabState(_iris(), DEFAULT_CARDS["regression"]), LabState(_digits(), DEFAULT_CARDS["winnow"])
    )
