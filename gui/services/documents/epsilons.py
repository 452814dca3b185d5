"""Keeping Winnow's default ε the same on a slower computer.

That ε comes from the margin, and the margin of a big table may or may not be found in time. A
document therefore states the ε that was used, as if it had been typed.
"""

from collections.abc import Iterable
from dataclasses import replace

from core.scenario import WinnowScenario
from core.winnow.bound import Verdict
from core.winnow.run import WinnowRun
from gui.model.frame import Run

from .document import Document

_ALWAYS_IN_TIME = 50_000  # cells of Z


class Epsilons:
    def __init__(self) -> None:
        self._used: dict[tuple[object, ...], float] = {}

    def note(self, runs: Iterable[Run]) -> None:
        for run in runs:
            if isinstance(run, WinnowRun) and _depends_on_time(run):
                self._used[_key(run.scenario)] = run.default_rate

    def stated_in(self, document: Document) -> Document:
        return document.with_each(WinnowScenario, self._stated) if self._used else document

    def _stated(self, scenario: WinnowScenario) -> WinnowScenario:
        return replace(scenario, rate=scenario.rate or self._used.get(_key(scenario)))


def _depends_on_time(run: WinnowRun) -> bool:
    slow = run.problem.Z.size > _ALWAYS_IN_TIME or run.margin.verdict is Verdict.UNKNOWN
    return run.learner.uses_rate and slow and not run.margin.planted


def _key(scenario: WinnowScenario) -> tuple[object, ...]:
    """What decides the margin. It holds a digest, so as not to keep the table alive."""
    data = scenario.data
    learned = data.table.digest, data.target, data.features, data.positive, data.planted
    return *learned, scenario.algorithm, scenario.scale, scenario.bias, scenario.signed
