"""Holds the workspace, carries out commands, and turns the result into frames."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal

from stepglass.core import limits
from stepglass.core.refusal import Refusal
from stepglass.core.timeline.timeline import BLOCKS_AHEAD
from stepglass.gui.headless import commands, revalidation
from stepglass.gui.headless import runs as preparation
from stepglass.gui.headless.commands import Gesture, Intent, Slow
from stepglass.gui.headless.errors import UserError, unwatched
from stepglass.gui.headless.frame import Frame, Run, frame_of, knows
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.refusals import explain
from stepglass.gui.headless.undo import UndoHistory, undoable_state
from stepglass.gui.headless.workspace import Cursor, Lab, Workspace
from stepglass.gui.shell.playback.trainer import PlayRequest, StepBatch, Trainer
from stepglass.gui.toolkit.jobs import Jobs

# A drag gets less of a new run at once, and the trainer carries the preview on when it rests.
_BLOCKS_IN_A_DRAG, _BLOCKS_PREVIEWED = 2, 100


class Session(QObject):
    """While runs are prepared in a job, `workspace` is ahead of `frame.workspace`.

    If they are refused or cancelled it falls back, so bad input never costs the current work.
    """

    shown = Signal(object)  # a Frame
    refused = Signal(str)  # why what was asked for was not done
    failed = Signal(object)  # an exception that nobody expected
    interrupted = Signal()  # whatever is being dragged must be let go

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.frame: Frame[Run] = frame_of(workspace, ())
        self.history = UndoHistory()
        # Is told of each undoable command: the workspace before, after, and whether in a drag.
        self.record: Callable[[Workspace, Workspace, bool], None] = self.history.record
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self.report)
        self.trainer = Trainer()
        self.trainer.stepped.connect(self._take_stride)
        self.trainer.failed.connect(self.report)
        self._order: PlayRequest | None = None
        self._playing = self._hurrying = self._previewing = self._preparing = False
        self._announcing = self._overtaken = self._closed = False
        self._unfinished: Refusal | None = None
        self._recent: dict[Lab, tuple[Run, ...]] = {}
        # A timer of no length fires once the paints that are waiting have been done.
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(self._resume_trainer)
        self.trainer.start()
        self._go(workspace, lambda: None)

    @property
    def settled(self) -> bool:
        """Whether the frame shows the workspace, and will until someone asks for something."""
        return self.jobs.idle and self._order is None

    def ask(self, intent: Intent) -> None:
        """Do what a view asks, unless it speaks of a lab or a table that is being replaced."""
        try:
            stands = revalidation.carries_over(intent, self.frame.workspace, self.workspace)
        except (Refusal, UserError) as error:
            self.report(error)
        else:
            self.do(intent) if stands else self.announce()

    def do(self, intent: Intent, undoable: bool = True) -> None:
        if self._closed:  # a field or a popup reports its edit as the window goes
            return
        if isinstance(intent, Slow):
            self.jobs.start("command", intent.title, intent.make, self.do)
            return
        command = intent.command if isinstance(intent, Gesture) else intent
        dragging = isinstance(intent, Gesture) and not intent.final
        try:
            after = command(self.workspace)
        except (Refusal, UserError) as error:
            self.report(error)
            return
        if not isinstance(intent, Gesture) and (
            after.lab != self.workspace.lab
            or undoable_state(after) != undoable_state(self.workspace)
        ):
            self.end_gesture()

        def record() -> None:
            if undoable:
                self.record(self.frame.workspace, after, isinstance(intent, Gesture))
            if isinstance(intent, Gesture) and intent.final:
                self.history.end_gesture()

        self._previewing = dragging and (
            self._previewing or after.scenario != self.workspace.scenario
        )
        self._go(after, record)

    def end_gesture(self) -> None:
        """A drag cannot go on once something else has changed what it took hold of."""
        self._previewing = False
        self.history.end_gesture()
        self.interrupted.emit()

    def undo(self) -> None:
        self._travel(self.history.before, self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.after, self.history.redo)

    def play(self, hurry: bool = False) -> None:
        """Play on, or from the start if the run is over. In a hurry, go straight to the end."""
        if self.frame.at_end and not hurry and not self._preparing:
            self.do(commands.move_to(Cursor()))
        self._playing, self._hurrying = bool(self.frame.runs) or self._preparing, hurry
        self._order = None
        self._go(commands.move_to(Cursor(self.workspace.bench.cursor.step))(self.workspace))

    def pause(self) -> None:
        self._playing = self._hurrying = False
        self.refresh()

    def seek(self, cursor: Cursor) -> None:
        """Pause, and go to a place in the runs on show."""
        self._playing = self._hurrying = False
        if not self._preparing:
            self.do(commands.move_to(cursor))

    def refresh(self) -> None:
        """Show the frame again, as after a change of language."""
        if not self._preparing:
            self._show(self.frame.runs)
        else:
            self.announce()

    def announce(self) -> None:
        """Hand the frame to the views, one frame at a time.

        Drawing can itself give a command, as when a card vanishes from under the pointer. Were
        that frame sent at once, the views yet to be drawn would end up with the older one.
        """
        self._overtaken = True
        if self._announcing or self._closed:
            return
        self._announcing = True
        try:
            while self._overtaken:
                self._overtaken = False
                self.shown.emit(self.frame)
        finally:
            self._announcing = False

    def report(self, error: Exception) -> None:
        """Tell the user: the cause of bad input, or that something unexpected has happened."""
        if isinstance(error, Refusal | UserError):
            self.refresh()
            self.refused.emit(explain(error))
        else:
            self._playing, self._order = False, None
            self.trainer.give(None)
            if isinstance(error, MemoryError):
                self.refused.emit(explain(error))
            else:
                self.failed.emit(error)
            if self.frame.playing:  # only then, or a view that keeps failing would never rest
                self.frame = replace(self.frame, playing=False)
                self.announce()

    def shut_down(self) -> None:
        self._order, self._closed = None, True
        self._painted.stop()
        self.trainer.shut_down()
        self.jobs.shut_down()

    def _travel(self, target: Workspace | None, commit: Callable[[Workspace], None]) -> None:
        self.end_gesture()
        if self._preparing:
            self._fall_back()
        elif target is not None:
            self._playing = False
            self._go(target, partial(commit, self.frame.workspace))

    def _go(self, workspace: Workspace, commit: Callable[[], None] = lambda: None) -> None:
        """Make `workspace` the one on show, and call `commit` just before it is."""
        before, self.workspace = self.workspace, workspace
        same_runs = workspace.scenarios == before.scenarios
        if not same_runs and (workspace.lab != before.lab or not workspace.bench.cursor.step):
            self._playing = False
        if (workspace.lab, workspace.scenario.data) != (before.lab, before.scenario.data):
            self.jobs.drop("command")  # it was asked of the data that has now gone
        if self._preparing and same_runs:
            return  # the job under way serves this workspace too
        self.jobs.drop("prepare")
        self._preparing = False
        known = tuple(dict.fromkeys(chain(self.frame.runs, *self._recent.values())))
        blocks = _BLOCKS_IN_A_DRAG if self._previewing else BLOCKS_AHEAD
        work, done = (
            partial(preparation.prepare_all, workspace, known, blocks),
            partial(self._arrive, commit),
        )
        if all(preparation.is_quick(scenario, known) for scenario in workspace.scenarios):
            try:
                prepared = work(unwatched)
            except Exception as error:
                self._fall_back()
                self.report(error)
            else:
                done(prepared)
        else:
            self._preparing = True
            self._give(None)
            self.jobs.start("prepare", tr("Preparing the data…"), work, done, self._fall_back)

    def _arrive(self, commit: Callable[[], None], prepared: tuple[Run, ...] | Refusal) -> None:
        self._preparing = False
        commit()
        if not revalidation.same_source(self.frame.workspace, self.workspace):
            self.end_gesture()  # one that began while these runs were being prepared
        self._unfinished = prepared if isinstance(prepared, Refusal) else None
        runs = () if isinstance(prepared, Refusal) else prepared
        if runs:  # pinned runs are kept for when an unfinished table is usable again
            self._recent[self.workspace.lab] = runs
        self._show(runs)

    def _fall_back(self) -> None:
        self.jobs.drop("prepare")
        self.workspace = self.frame.workspace
        self._preparing = self._playing = self._previewing = False
        self._show(self.frame.runs)

    def _show(self, runs: tuple[Run, ...]) -> None:
        frame = frame_of(self.workspace, runs)
        if (within := revalidation.within_runs(frame)) is not self.workspace:
            self.workspace, frame = within, frame_of(within, runs)
        self._playing = self._playing and not frame.at_end
        trouble = explain(self._unfinished) if self._unfinished else ""
        if not len(self.workspace.scenario.data.table):
            trouble = tr("An empty canvas: draw some points to learn from.")
        self.frame = replace(
            frame, playing=self._playing, previewing=self._previewing, trouble=trouble
        )
        self._direct_trainer()
        self.announce()

    def _direct_trainer(self) -> None:
        runs, step = self.frame.runs, self.workspace.bench.cursor.step
        if self._playing:
            speed = None if self._hurrying else self.workspace.view.speed
            goal = limits.STEPS if self._hurrying else None
        else:
            previewed = _BLOCKS_PREVIEWED * runs[0].block if self._previewing and runs else 0
            speed, goal = None, max(step + 1, previewed)
        order = self._order
        if goal is not None and not self._playing and knows(runs, goal):
            self._give(None)
        elif order is None or (order.runs, order.speed, order.goal) != (runs, speed, goal):
            self._give(PlayRequest(runs, self.frame.cursor.step, speed, goal))

    def _give(self, order: PlayRequest | None) -> None:
        if order or self._order:
            self._order = order
            self.trainer.give(order)

    def _take_stride(self, stride: StepBatch) -> None:
        try:
            if stride.order is self._order:  # strides of a dropped order may still arrive
                if stride.final:
                    self._order = None
                if self._playing:
                    cursor = Cursor(stride.last, self.workspace.bench.cursor.phase)
                    cursor = Cursor(stride.last) if stride.final else cursor
                    self.workspace = commands.move_to(cursor)(self.workspace)
                self._show(self.frame.runs)
        finally:
            self._painted.start()

    def _resume_trainer(self) -> None:
        self.trainer.resume()
