"""Whether closing now would lose anything that the user made."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from stepglass.core.scenario import Scenario
from stepglass.gui.headless.documents.document import Document
from stepglass.gui.headless.undo import undoable_state
from stepglass.gui.headless.workspace import LabState, View
from stepglass.gui.shell.host import Host

_built = cache(lambda example: example.build())


class Unsaved(QObject):
    changed = Signal()  # the work, or what it is compared with

    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._session, self._lessons = window.session, window.session.lessons
        self._seen = self._undoable()
        self._saved: Document | None = self.work
        self._filed = False
        self._session.shown.connect(self._watch)
        self._lessons.edited.connect(self.changed)

    @property
    def work(self) -> Document:
        return Document(*self._lessons.work(self._session.frame.workspace))

    def __bool__(self) -> bool:
        work, saved = self.work, self._saved
        if saved is None or work.lesson != saved.lesson:
            return True
        changed = undoable_state(work.workspace) != undoable_state(saved.workspace)
        return changed and (self._filed or not all(map(_is_example, work.workspace.states)))

    def compare_with(self, saved: Document | None, filed: bool) -> None:
        """None is for recovered work, which is unsaved as it stands."""
        self._saved, self._filed = saved, filed
        self.changed.emit()

    def _undoable(self) -> object:
        work = self.work
        return undoable_state(work.workspace), work.lesson

    def _watch(self) -> None:
        if (now := self._undoable()) != self._seen:
            self._seen = now
            self.changed.emit()


def _is_example(state: LabState[Scenario, View]) -> bool:
    """Whether a lab holds an example just as the list of data sets gives it."""
    example = state.lab.examples.get(state.scenario.data.name)
    return example is not None and not state.pinned and state.scenario == _built(example)
