"""What a lab's Python function returns."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from stepglass.core.timeline.run import Run
from stepglass.gui.headless import option_values, reports
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.pages.book import pages_of_step
from stepglass.gui.headless.pages.latex import as_latex, as_markdown
from stepglass.gui.headless.pages.page import Page
from stepglass.gui.headless.pages.text import as_text
from stepglass.gui.headless.python.calls import as_value_error

R = TypeVar("R", bound=Run, covariant=True)


class Explanation:
    """A step worked out: text when it is printed, and typeset in a notebook."""

    def __init__(self, pages: list[Page], digits: int) -> None:
        self._pages, self._digits = pages, digits

    @property
    def latex(self) -> str:
        """The step as LaTeX, for a document that uses amsmath."""
        return as_latex(self._pages, self._digits)

    def __repr__(self) -> str:
        return as_text(self._pages, self._digits)

    def _repr_markdown_(self) -> str:
        return as_markdown(self._pages, self._digits)


class Result(Generic[R]):
    """A run that has ended. Printing it gives the summary that `stepglass run` prints."""

    def __init__(self, frame: Frame[R]) -> None:
        self._frame, self._run = frame, frame.run

    @property
    def steps(self) -> int:
        """The number of updates that were made."""
        return self._run.length

    @property
    def stop(self) -> str:
        """How the run ended: "converged", "diverged", "separated" or "step-limit"."""
        return str(self._run.stop)

    @property
    def facts(self) -> dict[str, Any]:
        """Everything that `stepglass run --json` prints."""
        return reports.facts(self._frame.lab, self._run, self._frame.view)

    def explain(
        self, step: int, *, digits: int = 6, transposed: bool = False, ask: bool = False
    ) -> Explanation:
        """Update number `step`, from 1, worked out. With `ask`, its results are left blank."""
        with as_value_error():
            decimals = option_values.digits(str(digits))
            view = replace(self._frame.view, digits=decimals, transposed=transposed, ask=ask)
            pages = pages_of_step(self._frame.lab, self._run, option_values.whole(str(step)), view)
        return Explanation(pages, decimals)

    def __repr__(self) -> str:
        return reports.summary(self._frame.lab, self._run, self._frame.view)
