"""What a run came to: as facts for a program, and as a summary for a person."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stepglass.core.timeline.run import Run
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.numbers import typed
from stepglass.gui.headless.workspace import View

Lines: TypeAlias = list[tuple[str, ...]]  # of a printed table
_DIGITS = 8


def facts(lab: Lab, run: Run, view: View | None = None) -> dict[str, Any]:
    """The run's last state in plain values. A number that is unknown or not finite is None."""
    common = {"data": run.scenario.data.name, "rows": run.problem.rows, "steps": run.length}
    answer = view and lab.answer(run, None, view)
    found = lab.facts(run) | (answer.facts if answer else {})
    own = {key: _finite(value) for key, value in found.items()}
    return common | {"stop": run.stop and run.stop.value} | own


def summary(lab: Lab, run: Run, view: View) -> str:
    answer = lab.answer(run, None, view)
    told = [laid_out([], (*answer.sentences, *answer.warnings))] if answer else []
    return "\n\n".join([lab.summary(lab, run), *told])


def legible(text: str) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def laid_out(tables: Iterable[Lines], remarks: Iterable[str] = ()) -> str:
    parts = [*map(_aligned, tables), [legible(remark) for remark in remarks if remark]]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _finite(value: object) -> object:
    if isinstance(value, np.ndarray):
        return [_finite(entry) for entry in value.tolist()]
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    return value


def all_rates(run: Run) -> str:
    changes = [
        tr("{rate} from step {step}", rate=pasteable(rate), step=step)
        for step, rate in run.scenario.rate_changes
    ]
    return "; ".join([pasteable(run.rate), *changes])


def pasteable(value: float | None) -> str:
    """As it would be typed, so that it can be pasted into a program or an answer key."""
    return "–" if value is None else typed(value + 0.0, _DIGITS)


def _aligned(rows: Lines) -> list[str]:
    cells = [[legible(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def rows_of(*columns: NDArray[Any] | None) -> Iterator[Sequence[object]]:
    """The rows of columns side by side. A matrix is several columns, and None an empty one."""
    lists: list[Iterable[object]] = []
    for column in columns:
        lists += [repeat(None)] if column is None else np.atleast_2d(column.T).tolist()
    return zip(*lists, strict=False)
