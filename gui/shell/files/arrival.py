"""Doing something only once the session has accepted a command."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from stepglass.gui.headless.commands import Command
from stepglass.gui.headless.undo import undoable_state
from stepglass.gui.shell.playback.session import Session


class Arrival(QObject):
    """Runs may be prepared in a job, and then be refused or cancelled."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._then: Callable[[], object] | None = None
        self._before = self._wanted = session.workspace
        # What follows may give commands, which must not happen while a frame is being shown.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._check)
        session.shown.connect(self._notice)

    def do(self, command: Command, then: Callable[[], object], undoable: bool = True) -> None:
        session = self._session
        self._before, self._wanted = session.frame.workspace, command(session.workspace)
        self._then = then
        session.do(command, undoable)
        self._check()

    def _notice(self) -> None:
        if self._then:
            self._soon.start()

    def _check(self) -> None:
        shown = self._session.frame.workspace
        if self._then is None or shown is not self._session.workspace:
            return
        then, self._then = self._then, None
        # The user may have changed the new workspace while it was being prepared.
        if shown.scenarios == self._wanted.scenarios or undoable_state(shown) != undoable_state(
            self._before
        ):
            then()
        self._before = self._wanted = shown
