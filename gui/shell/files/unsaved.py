"""Whether closing now would lose anything that the user made."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from stepglass.gui.headless import examples
from stepglass.gui.headless.documents import Document
from stepglass.gui.headless.undo import undoable_state
from stepglass.gui.headless.workspace import Workspace
from stepglass.gui.shell.window.main_window import MainWindow

_example = cache(examples.example)


class Unsaved(QObject):
    changed = Signal()  # the work, or what it is compared with

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session, self._lessons = window.session, window.lessons
        self._seen = self._substance()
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
        return changed and (self._filed or not _only_examples(work.workspace))

    def compare_with(self, saved: Document | None, filed: bool) -> None:
        """None is for recovered work, which is unsaved as it stands."""
        self._saved, self._filed = saved, filed
        self.changed.emit()

    def _substance(self) -> object:
        work = self.work
        return undoable_state(work.workspace), work.lesson

    def _watch(self) -> None:
        if (now := self._substance()) != self._seen:
            self._seen = now
            self.changed.emit()


def _only_examples(workspace: Workspace) -> bool:
    """Whether both labs hold an example just as the list of data sets gives it."""
    for lab, known in examples.EXAMPLES.items():
        bench = getattr(workspace, lab)
        name = bench.scenario.data.name
        if bench.pinned or name not in known or bench.scenario != _example(lab, name):
            return False
    return True
