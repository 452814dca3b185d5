"""The lesson that is open, which the lecture edits and the files save."""

from PySide6.QtCore import QObject, Signal

from core.table import Table
from gui.model.lesson import Lesson
from gui.model.workspace import Workspace


class LessonStore(QObject):
    edited = Signal()
    opened = Signal()  # a document has replaced the lesson, perhaps with none
    # Asks that a document be opened as an unsaved copy, after asking about unsaved work.
    copy_wanted = Signal(object)  # its Path

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        # While slides are on show: the lab as the user left it, which is the one to save.
        self.own_work: Workspace | None = None
        self.own_files: dict[str, tuple[str, Table]] = {}  # opened in place of slides' data

    def edit(self, lesson: Lesson | None) -> None:
        self.lesson = lesson
        self.edited.emit()

    def open(self, lesson: Lesson | None) -> None:
        self.lesson, self.own_work = lesson, None
        self.opened.emit()
