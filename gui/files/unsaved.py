"""Whether closing now would lose anything that the user made."""

from functools import cache

from PySide6.QtCore import QObject, Signal

from gui.model import examples
from gui.model.lesson import Lesson
from gui.model.undo import substance
from gui.model.workspace import Workspace
from gui.window.main_window import MainWindow

_example = cache(examples.example)


class Unsaved(QObject):
    """Work is what undo has a record of, so the changes that slides make are none."""

    changed = Signal()  # the work, or what it is compared with

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._session, self._lessons = window.session, window.lessons
        self._seen = substance(self._session.frame.workspace)
        self._undo = self._session.history.before
        self._touched: set[int] = set()  # the parts of the substance that the user changed last
        self._saved: tuple[object, ...] | None = self._seen
        self._lesson: Lesson | None = None
        self._filed = False
        self._session.shown.connect(self._watch)
        self._lessons.edited.connect(self.changed)

    def __bool__(self) -> bool:
        if self._saved is None or self._lessons.lesson != self._lesson:
            return True
        if all(self._seen[part] == self._saved[part] for part in self._touched):
            return False
        return self._filed or not _only_examples(self._session.frame.workspace)

    def opened(self, filed: bool, recovered: bool) -> None:
        self._touched.clear()
        self._undo, self._filed = self._session.history.before, filed
        self._saved, self._lesson = None if recovered else self._seen, self._lessons.lesson
        self.changed.emit()

    def saved(self, workspace: Workspace, lesson: Lesson | None) -> None:
        """The user may have worked on while these were being written."""
        self._saved, self._lesson, self._filed = substance(workspace), lesson, True
        self._touched &= self._differing(self._saved)
        self.changed.emit()

    def _watch(self) -> None:
        now, undo = substance(self._session.frame.workspace), self._session.history.before
        by_user, self._undo = undo is not self._undo, undo
        if now == self._seen:
            return
        parts, self._seen = self._differing(now), now
        if by_user:
            self._touched |= parts
        elif self._touched and self._lessons.lesson:
            for slide in self._lessons.lesson.slides:
                self._touched -= parts - self._differing(substance(slide.workspace))
        self.changed.emit()

    def _differing(self, other: tuple[object, ...]) -> set[int]:
        return {part for part, value in enumerate(other) if value != self._seen[part]}


def _only_examples(workspace: Workspace) -> bool:
    """Whether both labs hold an example just as the list of data sets gives it."""
    for lab, known in examples.EXAMPLES.items():
        bench = getattr(workspace, lab)
        name = bench.scenario.data.name
        if bench.pinned or name not in known or bench.scenario != _example(lab, name):
            return False
    return True
