"""Captions: plain text with $formulas$, and {names} for numbers from the frame on show."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from stepglass.core.regression.run import RegressionRun
from stepglass.core.winnow.run import WinnowRun
from stepglass.gui.headless.examples import data_title
from stepglass.gui.headless.frame import Frame, Run
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.lessons.lesson import Slide
from stepglass.gui.headless.numbers import count, number

NO_VALUE, NOT_YET = "–", "…"

# A formula hugs its dollars and no digit follows it, so "$5 or $6" is text.
_FORMULA = re.compile(r"\$(?=\S)([^$\n]+)(?<=\S)\$(?!\d)")
_PLACEHOLDER = re.compile(r"\{([a-z_]+)(?:\.([1-9]))?\}")


@dataclass(frozen=True)
class Piece:
    text: str
    formula: bool = False


def _optional(value: float | None) -> str:
    return NO_VALUE if value is None else number(value)


def _vector(values: list[float]) -> str:
    return f"({', '.join([*map(number, values[:6]), *[NOT_YET] * (len(values) > 6)])})"


def _rate(run: Run, step: int) -> str:
    used = isinstance(run, RegressionRun) or run.learner.uses_rate
    return number(run.rate_at(step + 1)) if used else NO_VALUE


_BOTH: dict[str, Callable[[Run, int], str]] = {
    "steps": lambda _, step: count(step),
    "total_steps": lambda run, _: count(run.length) if run.stop else NOT_YET,
    "rate": _rate,
    "rows": lambda run, _: count(run.problem.rows),
    "features": lambda run, _: count(len(run.problem.dataset.features)),
    "target": lambda run, _: run.scenario.data.target,
}
_REGRESSION: dict[str, Callable[[RegressionRun, int], str]] = {
    "data": lambda run, _: data_title("regression", run.scenario.data),
    "n": lambda run, _: count(run.problem.parameters),
    "batch": lambda run, _: count(run.batches.size),
    "epoch": lambda run, step: count(run.batches.epoch(step)),
    "loss": lambda run, step: number(run.loss_at(step)),
    "first_loss": lambda run, _: number(run.loss_at(0)),
    "final_loss": lambda run, _: number(run.loss_at(run.length)) if run.stop else NOT_YET,
    "best_loss": lambda run, _: _optional(run.best),
    "limit": lambda run, _: _optional(run.limit),
    "condition": lambda run, _: number(run.problem.quadratic.condition),
    "theta": lambda run, step: _vector(run.theta(step).tolist()),
    "optimum": lambda run, _: NO_VALUE if run.optimum is None else _vector(run.optimum.tolist()),
}
_WINNOW: dict[str, Callable[[WinnowRun, int], str]] = {
    "data": lambda run, _: data_title("winnow", run.scenario.data),
    "n": lambda run, _: count(run.learner.n),
    "ln_n": lambda run, _: number(math.log(run.learner.n)),
    "rho": lambda run, _: number(run.problem.rho),
    "epsilon": _rate,
    "margin": lambda run, _: (
        "≥ " * bool(run.margin.upper and run.bound) + _optional(run.margin.value)
    ),
    "bound": lambda run, _: NO_VALUE if run.bound is None else count(run.bound // 1),
    "wrong": lambda run, step: count(int(run.standing(step).wrong.sum())),
    "weights": lambda run, step: _vector(run.weights(step)[:7].tolist()),
}
NAMES = {"regression": (*_BOTH, *_REGRESSION), "winnow": (*_BOTH, *_WINNOW)}
_ALL_NAMES = {*_BOTH, *_REGRESSION, *_WINNOW}


def pieces(caption: str, frame: Frame[Run] | None) -> tuple[Piece, ...]:
    """Text and formulas in turn. Braces in a formula are TeX's, and a value is never a formula.

    Without a frame, as while a slide's runs are being prepared, no number is known yet.
    """
    return tuple(
        Piece(part, True) if index % 2 else Piece(filled(part, frame))
        for index, part in enumerate(_FORMULA.split(caption))
        if part
    )


def filled(text: str, frame: Frame[Run] | None) -> str:
    """{loss} is the current run's and {loss.1} the first pinned one's. Other braces stay."""
    return _PLACEHOLDER.sub(lambda match: _value(match, frame), text)


def needs_whole_run(text: str) -> bool:
    return any(name in ("total_steps", "final_loss") for name, _ in _PLACEHOLDER.findall(text))


def _value(match: re.Match[str], frame: Frame[Run] | None) -> str:
    name, pin = match[1], int(match[2] or 0)
    if name not in _ALL_NAMES:
        return match[0]
    if frame is None:
        return NOT_YET
    scenarios = (frame.workspace.scenario, *frame.workspace.bench.pinned)
    run = next((run for run in frame.runs if (run.scenario,) == scenarios[pin : pin + 1]), None)
    if run is None:
        return NO_VALUE
    if frame.playing and needs_whole_run(match[0]) and not run.stop_at(frame.cursor.step):
        return NOT_YET  # a race must not give its result away
    step = frame.step_of(run)
    if name in _BOTH:
        return _BOTH[name](run, step)
    if isinstance(run, RegressionRun):
        return _REGRESSION[name](run, step) if name in _REGRESSION else NO_VALUE
    return _WINNOW[name](run, step) if name in _WINNOW else NO_VALUE


def stand_in_note(slide: Slide, frame: Frame[Run] | None) -> str:
    """On a slide that offers to open a file: whose rows are on show."""
    data = slide.workspace.scenario.data
    if not slide.own_file or frame is None:
        return ""
    if (shown := frame.workspace.scenario.data).table != data.table:
        own = shown.origin == "file" and not shown.edited
        return tr("These rows are from “{name}”.", name=shown.name) if own else ""
    if data.origin == "generated":
        return tr("These rows are generated, in place of {file}.", file=slide.own_file)
    name = data_title(slide.workspace.lab, data)
    return tr("“{data}” stands in for {file}.", data=name, file=slide.own_file)
