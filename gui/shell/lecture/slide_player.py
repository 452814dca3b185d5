"""Brings the runs to where a slide's script says, at once or by playing."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from stepglass.core.scenario import Scenario
from stepglass.gui.headless import commands
from stepglass.gui.headless.lessons.lesson import Slide
from stepglass.gui.headless.lessons.script import landing
from stepglass.gui.headless.workspace import Cursor, View, Workspace
from stepglass.gui.shell.playback.session import Session


class SlidePlayer(QObject):
    """Runs may have to be prepared and computed first, so it acts as the frames come.

    A new request replaces the old one outright, which is why no press ever waits for another.
    """

    ended = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._slide: Slide | None = None
        self._presses: int | None = None
        self._scenarios: tuple[Scenario, ...] = ()
        self._stage: Literal["waiting", "hurrying", "playing"] = "waiting"
        self._view_before: View | None = None  # while a play has a speed of its own
        self._acting = self._was_playing = False
        self.plays = False  # a play has been asked for and is not over
        self.missed = False  # its runs were refused or cancelled, so others are on show
        session.shown.connect(self._follow)

    @property
    def pending(self) -> bool:
        return self._slide is not None

    @property
    def own_speed(self) -> float | None:
        """The lab's speed, even while a play has another."""
        return (self._view_before or self._session.workspace.view).speed

    def give(self, workspace: Workspace, slide: Slide, presses: int | None, play: bool) -> None:
        """Show `workspace`, with the cursor where `presses` nexts lead, or with its own."""
        self.drop()
        self._acting = True
        try:
            if self._session.frame.playing:
                self._session.pause()
            self._session.do(commands.become(workspace), undoable=False)
        finally:
            self._acting = False
        self._slide, self._presses, self._scenarios = slide, presses, workspace.scenarios
        self._stage, self.plays = "waiting", play
        self._follow()

    def finish(self) -> None:
        """Go straight to where the play would end."""
        slide = self._slide
        assert slide is not None
        self.drop()
        self.give(self._session.workspace, slide, self._presses, play=False)

    def drop(self) -> None:
        self._slide, self.plays, self.missed = None, False, False
        if before := self._view_before:
            self._view_before = None
            self._session.do(commands.set_view(speed=before.speed), undoable=False)

    def _follow(self) -> None:
        session = self._session
        if self._slide is None or self._acting:
            return
        if session.frame.workspace.scenarios != session.workspace.scenarios:
            return  # they are being prepared
        self._acting = True
        try:
            self._act(self._slide)
        finally:
            self._acting = False
        self._was_playing = session.frame.playing
        if not self.pending:
            self.ended.emit()

    def _act(self, slide: Slide) -> None:
        frame = self._session.frame
        if frame.workspace.scenarios != self._scenarios and not frame.playing:
            self.drop()
            self.missed = self._stage == "waiting"
        elif self._presses is None:
            self.drop()
        elif self._stage == "playing":
            self._scenarios = frame.workspace.scenarios  # a rate may change in mid-play
            self._watch(landing(slide, self._presses, frame.runs))
        elif (start := landing(slide, self._presses - self.plays, frame.runs)) is None:
            self._hurry()
        elif self.plays:
            self._play(start, landing(slide, self._presses, frame.runs))
        else:
            self._land(start)

    def _hurry(self) -> None:
        if self._stage == "waiting":
            self._stage = "hurrying"
            self._session.play(hurry=True)
        elif not self._session.frame.playing:
            self.drop()  # the lecturer has taken over

    def _play(self, start: Cursor, goal: Cursor | None) -> None:
        assert self._slide is not None and self._presses is not None
        session, speed = self._session, self._slide.nexts[self._presses - 1].speed
        if goal is not None and goal.step <= start.step:
            self._land(goal)
            return
        # Steps that the lecturer has already walked through are not played again.
        here = session.frame.cursor.step
        on_the_way = self._stage == "waiting" and goal and start.step < here < goal.step
        session.seek(Cursor(here) if on_the_way else start)
        if speed is not None:
            self._view_before = session.workspace.view
            session.do(commands.set_view(speed=speed if speed > 0 else None), undoable=False)
        self._stage = "playing"
        session.play()

    def _watch(self, goal: Cursor | None) -> None:
        if goal is None or self._session.frame.cursor.step < goal.step:
            return
        if self._was_playing or self._session.frame.playing:
            self._land(goal)  # a frame that overshot is replaced before it is painted
        else:
            self.drop()  # the lecturer has gone there by hand

    def _land(self, cursor: Cursor) -> None:
        self._session.seek(cursor)
        self.drop()
