"""Makes pictures for a background job, which may not touch a widget itself."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from stepglass.core.timeline.run import Run
from stepglass.gui.headless.errors import Progress
from stepglass.gui.headless.frame import Frame
from stepglass.gui.shell.export.painting import Figure
from stepglass.gui.shell.export.shot import Shot
from stepglass.gui.shell.export.writing import Camera, Picture
from stepglass.gui.shell.host import Host
from stepglass.gui.toolkit.widgets.disposal import keep_through_deletion

Result = TypeVar("Result")


class FrameRenderer(QObject):
    """It paints one frame for each request, so between two the window is free."""

    _requested = Signal(object)

    def __init__(self, window: Host, shot: Shot) -> None:
        super().__init__(window)
        self._jobs = window.session.jobs
        self._figure: Figure | None = shot.figure()
        self._requested.connect(self._carry_out, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._leave)

    def start(
        self, title: str, work: Callable[[Camera, Progress], Result], done: Callable[[Result], None]
    ) -> None:
        def finish(result: Result) -> None:
            self._leave()
            done(result)

        channel = f"picture {id(self)}"  # one export does not replace another
        self._jobs.start(
            channel, title, partial(self._work, work), finish, self._leave, export=True
        )

    def _work(self, work: Callable[[Camera, Progress], Result], progress: Progress) -> Result:
        share = 0.0

        def report(new: float) -> None:
            nonlocal share
            progress(share := new)

        def camera(frame: Frame[Run], develop: Callable[[Figure], Picture]) -> Picture:
            picture: Future[Picture] = Future()
            progress(share)
            self._requested.emit(partial(self._take, frame, develop, picture))
            while wait([picture], 0.05).not_done:
                progress(share)  # which raises once the job is cancelled
            return picture.result()

        return work(camera, report)

    def _carry_out(self, request: Callable[[], None]) -> None:
        request()

    def _take(
        self, frame: Frame[Run] | None, develop: Callable[[Figure], Any], picture: Future[Any]
    ) -> None:
        if self._figure is None:
            return
        try:
            if frame:
                self._figure.show_frame(frame)
            if self._figure.busy:
                QTimer.singleShot(30, self, partial(self._take, None, develop, picture))
            else:
                picture.set_result(develop(self._figure))
        except Exception as error:
            picture.set_exception(error)

    def _leave(self) -> None:
        if self._figure:
            self._figure.put_away()
            self._figure = None
            keep_through_deletion(self)
            self.deleteLater()
