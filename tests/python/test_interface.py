"""`import stepglass` gives what the command line gives."""

import doctest
import json
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import stepglass
from stepglass.gui.cli.dispatch import dispatch

ROOT = Path(__file__).parents[2]
PENGUINS = ROOT / "assets" / "data" / "penguins.csv"
X, Y = [[1.0, 5], [2, 3], [4, 4], [7, 1]], [3.0, 5, 10, 14]
FRAME = pd.DataFrame({"a": [1, 2, 4, 7], "y": Y})
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def printed(capsys, *words):
    assert dispatch(["run", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out) | {"data": "Python"}


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize(
    ("lab", "target", "options", "line"),
    [
        ("regression", "body_mass_g", {"steps": 50}, "--steps 50"),
        (
            "regression",
            "body_mass_g",
            {"features": ["sex", "bill_depth_mm"], "loss": "huber", "delta": 200, "batch": 8}
            | {"shuffle": True, "seed": 3, "steps": 1e2, "rate_at": {9: 0.01}, "bias": False},
            "--features sex,bill_depth_mm --loss huber --delta 200 --batch 8 --shuffle --seed 3"
            " --steps 100 --rate-at 9:0.01 --no-bias",
        ),
        ("winnow", "species", {"positive": "Gentoo"}, "--positive Gentoo"),
        (
            "winnow",
            "sex",
            {"algorithm": "perceptron", "steps": 30},
            "--algorithm perceptron --steps 30",
        ),
    ],
)
def test_a_data_frame_gives_what_its_file_gives(capsys, lab, target, options, line):
    frame = pd.read_csv(PENGUINS)
    expected = printed(capsys, lab, "--data", PENGUINS, "--target", target, *line.split())
    run = getattr(stepglass, lab)(frame, target, **options)
    assert run.facts == expected
    assert (
        getattr(stepglass, lab)(frame.drop(columns=target), frame[target], **options).facts
        == expected
    )
    if lab == "winnow":
        assert (run.margin, run.bound) == (expected["margin"], expected["bound"])
        assert run.weights.tolist() == expected["weights"]
    else:
        assert run.thetas[-1].tolist() == run.theta.tolist() == expected["theta"]
        assert (len(run.losses), run.losses[-1]) == (run.steps + 1, expected["loss"])


def test_every_state_is_that_of_a_student_s_own_loop():
    run, theta = stepglass.regression(X, Y, lr=0.01, scale="none", steps=600), np.zeros(3)
    design = np.c_[np.ones(4), X]
    for shown, loss in zip(run.thetas, run.losses, strict=True):
        assert shown == approx(theta) and loss == approx(np.mean((design @ theta - Y) ** 2))
        theta = theta - 0.01 * 2 * (design @ theta - Y) @ design / 4


@pytest.mark.parametrize(
    "holed",
    [
        [*X, [None, 2]],
        [*X, ["?", 2]],
        np.array([*X, [np.nan, 2]]),
        np.ma.masked_equal([*X, [99, 2]], 99),
        pd.DataFrame([*X, [None, 2]], dtype="Float64"),
        pd.DataFrame([*X, [None, 2]], index=[9, 3, 3, 1, 0]).astype(str),
    ],
)
def test_a_missing_value_drops_its_row_and_says_so(holed):
    with pytest.warns(UserWarning, match="1 row is dropped"):
        run = stepglass.regression(holed, np.array([*Y, 1e6])[:, None])
    assert run.theta == approx(stepglass.regression(X, Y).theta)


@pytest.mark.parametrize(
    ("table", "target"),
    [
        (FRAME.to_dict("records"), "y"),
        (FRAME.to_records(index=False), "y"),
        (pd.DataFrame(FRAME.to_numpy()), 1),
        (FRAME[["a"]].set_axis([7, 8, 9, 10]), FRAME.y),
    ],
)
def test_other_forms_of_a_table(table, target):
    assert stepglass.regression(table, target).theta == approx(
        stepglass.regression(FRAME, "y").theta
    )


def test_clean_input_gives_no_warning_and_is_not_changed():
    features, labels = np.array(X), np.array([True, True, False, False])
    with warnings.catch_warnings(action="error"):
        assert stepglass.winnow(features, labels, positive=False).facts["positive"] == "0"
    features[0, 0] = 2  # still writable
    assert features.tolist()[1:] == X[1:]


@pytest.mark.parametrize(
    ("features", "target", "options", "sentence"),
    [
        (X, Y[:3], {}, "same number of rows, not 4, 3"),
        ([], [], {}, "no rows"),
        ([[1, 2], [3]], [1, 2], {}, "rows differ in length"),
        (np.zeros((2, 2, 2)), [1, 2], {}, "not this ndarray"),
        (X, X, {}, "y must be one column"),
        (X, "price", {}, "There is no column “price”"),
        (X, list("abab"), {}, "holds words"),
        ([1, np.inf], [1, 2], {}, "infinite value"),
        ("table.csv", "y", {}, "not this str"),
        (FRAME, FRAME.y, {}, "cannot be a feature too"),
        (FRAME[["a"]], FRAME.y[::-1], {}, "different orders"),
        (FRAME[["a", "a"]], Y, {}, "Two columns are called “a”"),
        (X, Y, {"lr": float("nan")}, "lr: “nan” is not a finite number"),
        (X, Y, {"steps": 2.5}, "not a whole number"),
        (X, Y, {"optimizer": "sgd"}, "not one of: gd, momentum"),
        (X, Y, {"bias": "no"}, "not one of: True, False"),
        (X, Y, {"beta": 0.5}, "Plain descent has no β"),
        (X, Y, {"optimizer": "adam", "beta": 1}, "at least 0 and below 1"),
        (X, Y, {"init": [1, 2]}, "has 2 values, and it needs 3"),
        (X, Y, {"rate_at": 3}, "Give a dict"),
    ],
)
def test_bad_input_raises_the_cause(features, target, options, sentence):
    with pytest.raises(ValueError, match=sentence):
        stepglass.regression(features, target, **options)


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match=r"no option 'step'\. It has: .* steps"):
        stepglass.regression(X, Y, step=3)


def test_a_diverged_run_warns_and_a_missing_step_is_refused():
    with pytest.warns(UserWarning, match="Diverged at step"):
        run = stepglass.regression(X, Y, lr=50)
    with pytest.raises(ValueError, match="There is no step 9999"):
        run.explain(9999)


def test_a_notebook_gets_formulas_and_a_column_s_name_stays_text():
    run = stepglass.regression({"<b>$x$</b> *[a]*": [1, 2, 4]}, [1, 3, 2], steps=2)
    markdown = run.explain(1)._repr_markdown_()
    prose = "".join(markdown.split("$$")[::2])
    assert "\\begin{array}" in markdown and "```python" in prose
    assert "&#36;" in prose and not any(sign in prose for sign in ("$", "<b>", "*[a"))


def test_nothing_is_loaded_until_it_is_used_and_qt_never():
    code = (
        "import sys, stepglass; assert 'numpy' not in sys.modules;"
        "stepglass.show; str(stepglass.winnow([[1, 2], [2, 1]], [0, 1]).explain(1));"
        "assert not {'PySide6', 'core', 'gui'} & {*sys.modules}"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_show_opens_the_run_as_an_unsaved_copy_in_another_process(monkeypatch, capfd):
    from stepglass.gui.cli import show

    report = """
import os, runpy, sys
from PySide6.QtCore import QTimer
from stepglass.gui.shell.files.document_controller import DocumentController
def opened(self, path=None, named=None):
    scenario = self._session.frame.run.scenario
    print(path, named, scenario.rate, len(scenario.data.table), flush=True)
    QTimer.singleShot(0, lambda: os._exit(0))
DocumentController._name = opened
"""
    python, safe, app, *words = show.command_for("show")
    load = f"import runpy; app = runpy.run_path({app!r}); app['load_package']()"
    code = f"{load}; exec({report!r}, {{}}); app['main']()"
    monkeypatch.setattr(show, "command_for", lambda _: [python, safe, "-c", code, *words])
    stepglass.show(stepglass.regression(X, Y, lr=0.125))
    assert show._windows[-1].wait(60) == 0
    assert capfd.readouterr().out.strip() == "None Python.stepglass 0.125 4"
