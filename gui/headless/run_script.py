"""The text of a NumPy script that repeats a run, and the arrays that it loads.

A script does the run's arithmetic in the run's order: where θ hovers or a score nearly ties, one
different rounding would lead somewhere else. A user's text enters it only through `repr`.
"""

from pprint import pformat
from textwrap import indent
from typing import Any, TypeAlias

import numpy as np

from stepglass.core.regression.optimizers import BETA, BETA_2, DELTA
from stepglass.core.regression.run import RegressionRun
from stepglass.core.scenario import AlgorithmName, LossName, OptimizerName, PickRule
from stepglass.core.winnow.run import WinnowRun
from stepglass.core.winnow.step import TIE
from stepglass.gui.headless import names
from stepglass.gui.headless.frame import Run

Arrays: TypeAlias = dict[str, Any]

_MOST_LITERALS = 20  # a longer list goes into the data file
_MOST_PLAIN_WORK = 1e9  # cells × steps, past which a script would take many seconds

_OPENING = '''\
"""Repeats a run from Stepglass. Needs only NumPy, and its data file in the same folder."""

import sys
from pathlib import Path

import numpy as np
'''
_SCALING = 'X = (data["features"] - data["shift"]) / data["divisor"]'
_PRINTING = """
sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
for name, value in zip(NAMES, {vector}.tolist()):
    print(f"{{name!r}}: {{value!r}}")
"""

_SLOPES: dict[LossName, str] = {"mse": "k = 2 * (y_hat - y{0})", "mae": "k = np.sign(y_hat - y{0})"}
_ADAPTIVE = f"theta = theta - rate * d / (np.sqrt(s) + {DELTA})"
# For each optimizer, its memory and its update.
_UPDATES: dict[OptimizerName, tuple[str, str]] = {
    "gd": ("", "theta = theta - rate * d"),
    "momentum": ("v", f"v = {BETA} * v + d\ntheta = theta - rate * v"),
    "adagrad": ("s", f"s = s + d**2\n{_ADAPTIVE}"),
    "rmsprop": ("s", f"s = {BETA} * s + (1 - {BETA}) * d**2\n{_ADAPTIVE}"),
    "adam": (
        "vs",
        f"v = {BETA} * v + (1 - {BETA}) * d\n"
        f"s = {BETA_2} * s + (1 - {BETA_2}) * d**2\n"
        f"v_hat, s_hat = v / (1 - {BETA}**t), s / (1 - {BETA_2}**t)\n"
        f"theta = theta - rate * v_hat / (np.sqrt(s_hat) + {DELTA})",
    ),
}

# For each algorithm: its start, the rows that it gets wrong, and its update on row j.
_LEARNERS: dict[AlgorithmName, tuple[str, str, str]] = {
    "mwu": (
        "rho = np.abs(Z).max()\n"
        "log_w = np.zeros(len(NAMES))  # logarithms, so that no weight underflows for good\n"
        "w = np.full(len(NAMES), 1 / len(NAMES))",
        f"scores = Z @ {{w}}\nwrong = np.flatnonzero(scores <= {TIE} * rho)",
        "log_w = log_w + np.log1p(rate / rho * {z})\n"
        "w = np.exp(log_w - log_w.max())\n"
        "w = w / w.sum()",
    ),
    "littlestone": (
        "n = len(NAMES)\nlog_w = np.zeros(n)\nw = np.ones(n)",
        "scores = Z @ w - y * n\nwrong = np.flatnonzero(np.where(y > 0, scores < 0, scores <= 0))",
        "log_w = log_w + Z[j]  # doubles or halves the active weights\nw = np.exp2(log_w)",
    ),
    "perceptron": (
        "rho = np.abs(Z).max()\nw = np.zeros(len(NAMES))",
        f"scores = Z @ w\nwrong = np.flatnonzero(scores <= {TIE} * rho**2)",
        "w = w + Z[j]",
    ),
}
_PICKS: dict[PickRule, str] = {
    "first": "j = wrong[0]",
    "worst": "j = wrong[scores[wrong].argmin()]",
    "random": "j = wrong[np.random.default_rng([{seed}, t]).integers(len(wrong))]",
}


def loading(data_name: str) -> str:
    """The line by which a script finds its data."""
    return f"data = np.load(Path(__file__).with_name({data_name!r}))"


def script(run: Run, data_name: str) -> tuple[str, Arrays]:
    problem = run.problem
    arrays: Arrays = {
        "features": problem.dataset.matrix(),
        "y": problem.y,
        "shift": problem.scaling.shift,
        "divisor": problem.scaling.divisor,
    }
    body = _regression(run, arrays) if isinstance(run, RegressionRun) else _winnow(run, arrays)
    target = f"TARGET = {problem.dataset.data.target!r}"
    return "\n".join([_OPENING, loading(data_name), target, *body]), arrays


def _regression(run: RegressionRun, arrays: Arrays) -> list[str]:
    problem = run.problem
    memory, update = _UPDATES[run.scenario.optimizer]
    labels = [names.parameter(problem, i) for i in range(problem.parameters)]
    setup, gradient = _gradient(run, arrays)
    original = ['original = theta / data["divisor"]']
    if problem.bias:
        original = [
            'weights = theta[1:] / data["divisor"]',
            'original = np.append(theta[0] - weights @ data["shift"], weights)',
        ]
    return [
        f"NAMES = {_listed('names', labels, arrays)}",
        *_schedule(run, "the learning rate"),
        "",
        _SCALING,
        *(["X = np.column_stack([np.ones(len(X)), X])  # the bias"] if problem.bias else []),
        'X, y = np.ascontiguousarray(X), data["y"]',
        *setup,
        "",
        f"theta = np.array({_listed('start', run.start.tolist(), arrays)})",
        *(f"{vector} = np.zeros(len(theta))" for vector in memory),
        *_loop(run, [*gradient, update]),
        "",
        "# The same function in the data's own units.",
        *original,
        _PRINTING.format(vector="original"),
    ]


def _gradient(run: RegressionRun, arrays: Arrays) -> tuple[list[str], list[str]]:
    """What comes before the loop, and the lines in it that find the mean gradient d."""
    batches, slope = run.batches, _SLOPES[run.scenario.loss]
    sensitive = run.optimizer.limit is None
    slow = run.problem.X.size * run.length > _MOST_PLAIN_WORK
    if batches.full and run.loss.quadratic and (sensitive or slow):
        arrays.update(H=run.problem.quadratic.hessian, pull=run.problem.quadratic.pull)
        setup = 'H, pull = data["H"], data["pull"]  # 2 X.T @ X / m and 2 X.T @ y / m'
        return [setup], ["d = H @ theta - pull  # the mean gradient, 2 (X @ theta - y) @ X / m"]
    if batches.full:
        return [], ["y_hat = X @ theta", slope.format(""), "d = k @ X / len(k)"]
    setup = f"BATCH, PER_EPOCH = {batches.size}, {batches.per_epoch}"
    rows = ["epoch, position = divmod(t - 1, PER_EPOCH)"]
    if batches.shuffle:
        rows += [
            "if position == 0:",
            f"    order = np.random.default_rng([{batches.seed}, epoch]).permutation(len(y))",
            "rows = order[position * BATCH : (position + 1) * BATCH]",
        ]
    else:
        rows += ["rows = slice(position * BATCH, (position + 1) * BATCH)"]
    steps = ["y_hat = X[rows] @ theta", slope.format("[rows]"), "d = k @ X[rows] / len(k)"]
    return [setup], rows + steps


def _winnow(run: WinnowRun, arrays: Arrays) -> list[str]:
    scenario, problem = run.scenario, run.problem
    start, wrong, update = _LEARNERS[scenario.algorithm]
    w, z = "w", "Z[j]"
    if run.learner.signed:
        start += "\nhalf = Z.shape[1]  # the second half of w belongs to the negated columns"
        w, z = "(w[:half] - w[half:])", "np.concatenate([Z[j], -Z[j]])"
    step = [wrong.format(w=w), "if len(wrong) == 0:", "    break  # separated"]
    step.append(_PICKS[scenario.pick].format(seed=scenario.seed))
    chosen = []
    if scenario.picks:
        chosen = [f"CHOSEN = {dict(scenario.picks)!r}  # step: the row picked by hand, from 0"]
        step += ["if t in CHOSEN and CHOSEN[t] in wrong:", "    j = CHOSEN[t]"]
    labels = [names.expert(run, i) for i in range(run.learner.n)]
    return [
        f"POSITIVE = {problem.labels.positive!r}  # the class whose y is +1",
        f"NAMES = {_listed('names', labels, arrays)}",
        *_schedule(run, "epsilon"),
        *chosen,
        "",
        _SCALING,
        *(["X = np.column_stack([X, np.ones(len(X))])  # the bias"] if problem.bias else []),
        'y = data["y"]',
        "Z = np.ascontiguousarray(y[:, None] * X)  # the labels folded in",
        "",
        start,
        *_loop(run, [*step, update.format(z=z)]),
        _PRINTING.format(vector="w"),
    ]


def _has_rate(run: Run) -> bool:
    return isinstance(run, RegressionRun) or run.learner.uses_rate


def _schedule(run: Run, rate_name: str) -> list[str]:
    lines = [f"STEPS = {run.length}  # where the run ended: {run.stop}"]
    if _has_rate(run):
        lines.append(f"rate = {float(run.rate)!r}  # {rate_name}")
        if changes := {step: float(rate) for step, rate in run.scenario.rate_changes}:
            lines.append(f"RATE_FROM = {changes!r}  # step: the rate from there on")
    return lines


def _loop(run: Run, body: list[str]) -> list[str]:
    if _has_rate(run) and run.scenario.rate_changes:
        body = ["rate = RATE_FROM.get(t, rate)", *body]
    return ["for t in range(1, STEPS + 1):", indent("\n".join(body), "    ")]


def _listed(key: str, values: list[str] | list[float], arrays: Arrays) -> str:
    """An expression for the list: the list itself if it is short."""
    if len(values) <= _MOST_LITERALS:
        return pformat(values, width=90, compact=True)
    arrays[key] = np.array(values)
    return f'data["{key}"].tolist()'
