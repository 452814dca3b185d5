"""Works ahead: typesets the coming formulas, and finishes runs whose end a caption quotes."""

import time

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.blackboard.formula import Rehearsal
from gui.lecture.conductor import Conductor
from gui.model.errors import Progress
from gui.model.frame import Run
from gui.model.lesson import Slide, worded
from gui.model.lesson_captions import needs_whole_run, pieces
from gui.widgets.disposal import keep_through_deletion

_CHANNEL = "whole-run"


def _texts(slide: Slide) -> list[str]:
    captions = (move.caption for move in slide.nexts)
    return [worded(words) for words in (slide.title, slide.caption, *captions, slide.notes)]


class Foresight(QObject):
    def __init__(self, window: QWidget, conductor: Conductor) -> None:
        super().__init__(window)
        self._window, self._rehearsal = window, Rehearsal((), window)
        self._conductor, self._session = conductor, conductor.session
        self._wanted = False
        self._finishing: tuple[Run, ...] = ()
        conductor.moved.connect(self._read_ahead)
        self._session.shown.connect(self._work)

    def _read_ahead(self) -> None:
        place, slide = self._conductor.place, self._conductor.slide
        self._wanted = slide is not None and any(map(needs_whole_run, _texts(slide)))
        coming = self._conductor.lesson.slides[place.slide : place.slide + 3] if place else ()
        found = (piece for each in coming for text in _texts(each) for piece in pieces(text, None))
        keep_through_deletion(self._rehearsal)
        self._rehearsal.deleteLater()
        self._rehearsal = Rehearsal((piece.text for piece in found if piece.formula), self._window)
        self._work()

    def _work(self) -> None:
        frame, jobs = self._session.frame, self._session.jobs
        self._rehearsal.go_on(self._conductor.place is not None and not frame.playing)
        runs = frame.runs if self._wanted and not frame.complete else ()
        if runs == self._finishing:
            return
        self._finishing = runs
        if runs:
            jobs.start(_CHANNEL, "", lambda progress: _finish(runs, progress), self._show)
        elif not self._wanted:
            jobs.drop(_CHANNEL)

    def _show(self, _: None) -> None:
        self._session.refresh()


def _finish(runs: tuple[Run, ...], progress: Progress) -> None:
    def rest(share: float) -> None:
        progress(share)
        time.sleep(0.002)  # small NumPy calls would otherwise starve the views

    for run in runs:
        run.finish(rest)
