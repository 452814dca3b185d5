"""Whether closing now would lose anything that the user made."""

from dataclasses import replace
from functools import cache

from PySide6.QtCore import QObject, Signal

from core.scenario import Data, Scenario
from gui.model import examples
from gui.model.lesson import Slide
from gui.model.lesson_staging import captured
from gui.model.undo import substance
from gui.model.workspace import Workspace
from gui.services.documents import Document
from gui.window.main_window import MainWindow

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
        """While slides are on show, the work is the lesson and the lab that they cover.

        Data that was drawn, edited or imported on a slide is work too. It takes the covered lab's
        place, or becomes a last slide if that lab has such data of its own.
        """
        live, covered = self._session.frame.workspace, self._lessons.own_work
        lesson = self._lessons.lesson
        if covered is None or lesson is None:
            return Document(live, lesson)
        kept = [slide.workspace for slide in lesson.slides]
        if not self._has_other_data(live, [*kept, covered]):
            return Document(covered, lesson)
        if not self._has_other_data(covered, [*kept, live]):
            return Document(live, lesson)
        return Document(covered, replace(lesson, slides=(*lesson.slides, Slide(captured(live)))))

    def _has_other_data(self, workspace: Workspace, kept: list[Workspace]) -> bool:
        own = [data for data in _data_of(workspace) if data.edited or data.origin == "file"]
        if not own:
            return False
        opened = {name for name, _ in self._lessons.own_files.values()}
        tables = {data.table for other in kept for data in _data_of(other)}
        return any(d.table not in tables and (d.edited or d.name not in opened) for d in own)

    def __bool__(self) -> bool:
        work, saved = self.work, self._saved
        if saved is None or work.lesson != saved.lesson:
            return True
        changed = substance(work.workspace) != substance(saved.workspace)
        return changed and (self._filed or not _only_examples(work.workspace))

    def compare_with(self, saved: Document | None, filed: bool) -> None:
        """None is for recovered work, which is unsaved as it stands."""
        self._saved, self._filed = saved, filed
        self.changed.emit()

    def _substance(self) -> object:
        work = self.work
        return substance(work.workspace), work.lesson

    def _watch(self) -> None:
        if (now := self._substance()) != self._seen:
            self._seen = now
            self.changed.emit()


def _data_of(workspace: Workspace) -> list[Data]:
    regression, winnow = workspace.regression, workspace.winnow
    scenarios: list[Scenario] = [regression.scenario, winnow.scenario]
    return [scenario.data for scenario in (*scenarios, *regression.pinned, *winnow.pinned)]


def _only_examples(workspace: Workspace) -> bool:
    """Whether both labs hold an example just as the list of data sets gives it."""
    for lab, known in examples.EXAMPLES.items():
        bench = getattr(workspace, lab)
        name = bench.scenario.data.name
        if bench.pinned or name not in known or bench.scenario != _example(lab, name):
            return False
    return True
