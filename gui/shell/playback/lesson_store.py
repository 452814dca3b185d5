"""The lesson that is open, which the lecture edits and the files save."""

from PySide6.QtCore import QObject, Signal

from stepglass.core.data.table import Table
from stepglass.gui.headless.lessons.lesson import Lesson
from stepglass.gui.headless.lessons.script import Place
from stepglass.gui.headless.lessons.slide_text import SlideText
from stepglass.gui.headless.lessons.work import housed, new_data
from stepglass.gui.headless.undo import Snapshot
from stepglass.gui.headless.workspace import Workspace


class LessonStore(QObject):
    edited = Signal()
    restored = Signal(object)  # an undo or a redo has left this Snapshot
    opened = Signal()  # a document has replaced the lesson, perhaps with none
    # Asks that a document be opened as an unsaved copy, after asking about unsaved work.
    copy_wanted = Signal(object)  # its Path

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson: Lesson | None = None
        self.place: Place | None = None  # None while the user's own lab is on show
        self.text: SlideText | None = None  # of the slide at that place
        self.locked = False  # while presenting, so that no undo takes back an edit unseen
        # Under slides or practice problems: the lab as the user left it, which is the one to save.
        self.own_work: Workspace | None = None
        self.own_files: dict[str, tuple[str, Table]] = {}  # opened in place of slides' data
        self.saved_on_slide = False  # since the slide on show was put up

    @property
    def practising(self) -> bool:
        return self.own_work is not None and self.place is None

    def snapshot(self, workspace: Workspace) -> Snapshot:
        return Snapshot(workspace, self.lesson, self.place, self.own_work)

    def work(self, live: Workspace) -> tuple[Workspace, Lesson | None]:
        """What there is to save. While slides are on show, that is the lab beneath them."""
        if self.own_work is None or self.lesson is None or self.place is None:
            return self.own_work or live, self.lesson
        return housed(live, self.own_work, self.lesson, self.own_files)

    def leave_slide(self, live: Workspace) -> None:
        """Points moved for the class go with their slide. A table imported or saved on it stays."""
        saved, self.saved_on_slide = self.saved_on_slide, False
        if self.own_work is None or self.lesson is None or self.place is None:
            return
        others = [self.own_work, *(slide.workspace for slide in self.lesson.slides)]
        if any(saved or not data.edited for data in new_data(live, others, self.own_files)):
            self.own_work, lesson = self.work(live)
            if lesson is not self.lesson:
                self.edit(lesson)

    def edit(self, lesson: Lesson | None) -> None:
        self.lesson = lesson
        self.edited.emit()

    def open(self, lesson: Lesson | None) -> None:
        self.lesson, self.own_work, self.saved_on_slide = lesson, None, False
        self.opened.emit()
