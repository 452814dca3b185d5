"""Writes the lesson as a PDF, a page a slide.

A job computes each page and waits while this thread, the only one that may, paints its cards.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QTimer
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from stepglass.core.refusal import Refusal
from stepglass.core.timeline.run import Run
from stepglass.gui.headless.atomic import replacing
from stepglass.gui.headless.errors import Progress, UserError
from stepglass.gui.headless.file_names import shown_name
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.lessons.lesson import worded
from stepglass.gui.headless.notice import Notice
from stepglass.gui.headless.refusals import explain
from stepglass.gui.shell.export.painting import STAGE, Figure
from stepglass.gui.shell.files.document_controller import last_folder
from stepglass.gui.shell.host import Host
from stepglass.gui.shell.lecture.handout_pages import PAPER, Page, cards_box, page_of, paint_words
from stepglass.gui.shell.lecture.lesson_controller import LessonController
from stepglass.gui.toolkit.plots.zooms import apply_zooms
from stepglass.gui.toolkit.widgets.disposal import keep_through_deletion
from stepglass.gui.toolkit.widgets.file_dialogs import ask_to_write
from stepglass.gui.toolkit.widgets.look import Look, look, set_look

_DOTS = 1200  # to the inch: a PDF's clip is rounded to these


def ask_for_handout(window: Host, controller: LessonController) -> None:
    suggested, write = last_folder() / f"{tr('Handout')}.pdf", partial(Handout, window, controller)
    ask_to_write(window, tr("Export the handout"), suggested, write, window.session.report)


@contextmanager
def _on_paper() -> Iterator[None]:
    """Nothing is painted on the screen meanwhile, so the window keeps its own look."""
    worn = look()
    set_look(Look())
    try:
        yield
    finally:
        set_look(worn)


class Handout(QObject):
    def __init__(self, window: Host, controller: LessonController, path: Path) -> None:
        for earlier in window.findChildren(Handout):
            earlier.stop()
        super().__init__(window)
        self._window, self._path = window, path
        self._title = worded(controller.lesson.title)
        self._slides = [
            (replace(slide, workspace=controller.as_written(slide, slide.workspace)), slide)
            for slide in controller.lesson.slides
        ]
        self._page: Page | None = None  # waiting to be painted
        self._figure: Figure | None = None
        self._painted, self._pages_done, self._pdf = threading.Event(), 0, b""
        self._frames_done = 0  # of that page
        self._begin()
        self._clock = QTimer(self, interval=20)
        self._clock.timeout.connect(self._serve)
        self._clock.start()
        window.closed.connect(self.stop)
        title = tr("Writing “{name}”…", name=shown_name(path))
        window.session.jobs.start(
            "handout", title, self._work, self._written, self.stop, export=True
        )

    def stop(self) -> None:
        self._window.session.jobs.drop("handout")
        self._clock.stop()
        self._drop_figure()
        if self._painter.isActive():
            self._painter.end()
        keep_through_deletion(self)
        self.deleteLater()

    def _begin(self) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(self._buffer)
        paper, sideways = QPageSize(QPageSize.PageSizeId.A4), QPageLayout.Orientation.Landscape
        writer.setPageLayout(QPageLayout(paper, sideways, QMarginsF()))
        writer.setResolution(_DOTS)
        writer.setTitle(self._title)
        writer.setCreator("Stepglass")
        self._painter = QPainter(writer)
        self._painter.scale(writer.width() / PAPER.width(), writer.width() / PAPER.width())

    def _work(self, progress: Progress) -> None:
        def report(_: float = 0) -> None:
            progress(self._pages_done / len(self._slides))

        runs: tuple[Run, ...] = ()
        with replacing(self._path) as temporary:
            for number, (slide, written) in enumerate(self._slides, 1):
                try:
                    page = page_of(slide, written, runs, report)
                except Refusal as refusal:
                    cause = explain(refusal)
                    text = tr("Slide {number}: {cause}", number=number, cause=cause)
                    raise UserError(text) from refusal
                self._painted.clear()
                self._page, runs = page, page.frames[0].runs
                while not self._painted.wait(0.05):
                    report()
            report()
            temporary.write_bytes(self._pdf)

    def _serve(self) -> None:
        if self._page is None or (self._figure and self._figure.busy):
            return
        try:
            with _on_paper():
                self._paint(self._page)
        except Exception:
            self.stop()  # or the job would wait for ever
            raise

    def _paint(self, page: Page) -> None:
        box, frame = cards_box(page, self._frames_done), page.frames[self._frames_done]
        self._figure = self._figure or Figure(frame, STAGE, box.size().toSize())
        self._figure.show_frame(frame)
        apply_zooms(self._figure.cards, self._slides[self._pages_done][0].zooms)
        if self._figure.busy:
            return
        if self._pages_done and not self._frames_done:
            self._writer.newPage()
        if self._figure.cards:
            self._figure.paint(self._painter, box)
        self._drop_figure()
        self._frames_done = (self._frames_done + 1) % len(page.frames)
        if self._frames_done:
            return
        self._pages_done += 1
        paint_words(self._painter, page, self._title, f"{self._pages_done} / {len(self._slides)}")
        if self._pages_done == len(self._slides):
            self._painter.end()
            self._pdf = bytes(self._buffer.data().data())
        self._page = None
        self._painted.set()

    def _drop_figure(self) -> None:
        if self._figure:
            self._figure.put_away()
            self._figure = None

    def _written(self, _: None) -> None:
        self.stop()
        self._window.tell(Notice(tr("Saved “{name}”.", name=shown_name(self._path)), "good"))
