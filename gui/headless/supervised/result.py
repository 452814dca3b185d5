"""What the Python results of labs share that predict a column from others."""

import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

from stepglass.core.timeline.run import Run
from stepglass.gui.headless.python.calls import as_value_error
from stepglass.gui.headless.python.result import Result
from stepglass.gui.headless.supervised import cases

R = TypeVar("R", bound=Run, covariant=True)


class SupervisedResult(Result[R]):
    @property
    def test_rows(self) -> list[int]:
        """The held-out rows, counted from 1 among the complete rows."""
        rows: list[int] = self.facts["test_rows"]
        return rows

    def predict(self, case: Mapping[str, object]) -> Any:
        """The number or the class for a new case, given as a value for each feature column."""
        with as_value_error():
            pairs = {str(name): str(value) for name, value in case.items()}
            view = cases.from_pairs(pairs, self._frame)(self._frame.workspace).view
        answer = self._frame.lab.answer(self._run, None, view)
        assert answer is not None
        if answer.warnings:
            warnings.warn(" ".join(answer.warnings), stacklevel=2)
        return answer.facts["prediction"]
