"""Keeps the place in the lesson, and everything that leaving a place would otherwise lose."""

import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from stepglass.core.data.table import Table
from stepglass.gui.headless import commands
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.lessons.claims import withdrawal
from stepglass.gui.headless.lessons.lesson import Lesson, Slide, caption_after
from stepglass.gui.headless.lessons.revisions import Revision, Revisions, with_slides
from stepglass.gui.headless.lessons.script import Place, following, nearest, preceding
from stepglass.gui.headless.lessons.staging import staged
from stepglass.gui.headless.undo import undoable_state
from stepglass.gui.headless.workspace import Workspace
from stepglass.gui.shell.lecture.slide_player import SlidePlayer
from stepglass.gui.shell.playback.lesson_store import LessonStore
from stepglass.gui.shell.playback.session import Session


@dataclass(frozen=True)
class _Before:
    """How things stood before a next."""

    workspace: Workspace | None  # None if the slide's runs never came
    landed: bool  # whether its cursor had reached its place


class LessonController(QObject):
    """Slides are no undo steps, but what the lecturer changed on one becomes one when it is left.

    Each undo step remembers its place, so that undoing also turns back to its slide.
    """

    staged = Signal()  # a slide is being put up as written, or the last one put away
    moved = Signal()  # the place or the lesson has changed

    def __init__(self, session: Session, store: LessonStore) -> None:
        super().__init__(session)
        self.session, self.store = session, store
        self.player = SlidePlayer(session)
        self.place: Place | None = None  # None while the user's own lab is on show
        self.own_files = store.own_files
        self.revisions = Revisions(session.history)
        self._written = session.workspace
        self._trail: list[_Before] = []
        self._undo_places: dict[int, Place | None] = {}  # by the identity of a workspace
        session.shown.connect(self._note_undo_step)
        store.opened.connect(self._open)
        store.edited.connect(self._follow_edit)

    @property
    def lesson(self) -> Lesson:
        return self.store.lesson or Lesson()

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.place.slide] if self.place else None

    @property
    def improvised(self) -> bool:
        """Whether the lab differs from the slide in more than which controls are out."""
        live = commands.set_view(controls=self._written.view.controls)(self.session.workspace)
        return undoable_state(live) != undoable_state(self._written)

    @property
    def withdrawal(self) -> str:
        """Why the slide's captions are not shown, or nothing if they hold for the runs on show."""
        if self.slide is None:
            return ""
        live = self._written if self.player.missed else self.session.workspace
        return withdrawal(self.slide, self._written, live)

    @property
    def caption(self) -> str:
        if self.place is None or self.slide is None:
            return ""
        caption = caption_after(self.slide, self.place.presses)
        return caption and (self.withdrawal or caption)

    def forward(self) -> None:
        assert self.place is not None
        if self.player.plays:
            self.player.finish()
        elif place := following(self.lesson, self.place):
            live = None if self.player.missed else self.session.workspace
            self._trail.append(_Before(live, not self.player.pending))
            moves = self.lesson.slides[place.slide].nexts
            plays = bool(place.presses) and moves[place.presses - 1].plays
            self._show(place, self._carried_to(place), play=plays)

    def back(self) -> None:
        assert self.place is not None
        if not (place := preceding(self.lesson, self.place)):
            return
        before = self._trail.pop() if self._trail else _Before(None, False)
        carried, workspace = self._carried_to(place), before.workspace
        # What was changed since the next is not part of it, and stays.
        if workspace is None or (carried and undoable_state(carried) != undoable_state(workspace)):
            self._show(place, carried)
        else:
            self._show(place, workspace, land=not before.landed)

    def jump(self, place: Place) -> None:
        self._trail.clear()
        self._show(place, self._carried_to(place))

    def restore(self) -> None:
        """Return to the slide as written, at the same place in its script."""
        if self.place:
            self._show(self.place, None)

    def leave(self) -> None:
        """Put the slides away and bring back the user's own lab."""
        self._keep_data()
        self._uncover()

    def _keep_data(self) -> tuple[Slide, ...]:
        """Before the slide on show goes. Returns the slide that its data has become, if any."""
        count = len(self.lesson.slides)
        self.store.leave_slide(self.session.workspace)
        self.revisions.add_for_good(added := self.lesson.slides[count:])
        return added

    def _uncover(self) -> None:
        if own := self.store.own_work:
            self.player.drop()
            if self.improvised:
                self._keep_for_undo(own)
            self._settle(None)
            self.staged.emit()
            self.session.pause()
            self.session.do(commands.become(own), undoable=False)

    def edit(self, lesson: Lesson, typing: Hashable = None) -> None:
        """Change slides where they stand. Edits in a row with the same `typing` are one."""
        self.revisions.record(Revision(self.lesson, self.place), typing)
        self.store.edit(lesson)
        self.revisions.settle()

    def revise(self, lesson: Lesson, place: Place | None, show: bool = False) -> None:
        """Rearrange the slides and be at `place`. Unless told to `show` it, leave the lab alone."""
        lesson = with_slides(lesson, self._keep_data() if show else ())
        self.revisions.record(Revision(self.lesson, self.place))
        self._rearrange(lesson, place, show)
        self.revisions.settle()

    def take_back(self, back: bool = True) -> None:
        """Undo an edit of the lesson, or else redo one."""
        self._keep_data()
        revision = self.revisions.travel(Revision(self.lesson, self.place), back)
        self._rearrange(revision.lesson, revision.place, show=True)
        self.revisions.settle(back)

    def _rearrange(self, lesson: Lesson, place: Place | None, show: bool) -> None:
        self._note_undo_step()
        for key in [key for key, at in self._undo_places.items() if at]:
            self._undo_places.pop(key, None)
        untouched = self.place is not None and not self.improvised
        if place is None:
            self._uncover()
        elif self.place is None and not show:
            self.store.own_work = self.session.workspace
        if self.place or not show:
            self.place = place
        self.store.edit(lesson)
        if place and show:
            if untouched:  # the lab of a slide that has gone is no change to its neighbour
                self._written = self.session.workspace
            self._show(place, None, kept=True)

    def use_own_file(self, wanted: str, name: str, table: Table) -> None:
        self.own_files[wanted] = name, table
        self._trail.clear()
        if self.slide and self.slide.own_file == wanted:
            self.restore()

    def travel(self, target: Workspace | None, move: Callable[[], object]) -> None:
        """Undo or redo by `move`, and turn to the slide that its `target` belongs to."""
        live, left = self.session.workspace, self.session.frame.workspace
        self._remember(left)
        move()
        if target is None or undoable_state(self.session.workspace) != undoable_state(target):
            return
        self.player.drop()
        place = self._undo_places.get(id(target), self.place)
        if place != self.place:
            self._trail.clear()
            self.store.own_work = self.store.own_work or live
            self._settle(place and nearest(self.lesson, place), target)

    def as_written(self, slide: Slide, live: Workspace) -> Workspace:
        try:
            return staged(slide, live, self.own_files)
        except UserError:  # the slide now needs a column that the file lacks
            return staged(slide, live, {})

    def _carried_to(self, place: Place) -> Workspace | None:
        """Within a slide, the script goes on with whatever the lecturer has changed."""
        if self.slide is None or self.place is None or self.place.slide != place.slide:
            return None
        if self.player.missed:
            return None
        self.player.drop()
        return commands.switch_lab(self.slide.workspace.lab)(self.session.workspace)

    def _show(
        self,
        place: Place,
        workspace: Workspace | None,
        play: bool = False,
        land: bool = True,
        kept: bool = False,
    ) -> None:
        """Go to a place, with a workspace or else with its slide as written.

        `kept` says that the data on the slide that goes has been seen to.
        """
        slide, live = self.lesson.slides[place.slide], self.session.workspace
        new_slide = workspace is None or self.place is None or self.place.slide != place.slide
        workspace = workspace or self.as_written(slide, live)
        if self.place is None or self.improvised:
            self._keep_for_undo(workspace)
            if new_slide and not kept:
                self._keep_data()
        self.store.own_work = self.store.own_work or live
        self.place = place
        if new_slide:
            self.store.saved_on_slide = False
            self._written = self.as_written(slide, workspace)
            self.staged.emit()
        self.player.give(workspace, slide, place.presses if land else None, play)
        self.moved.emit()

    def _settle(self, place: Place | None, workspace: Workspace | None = None) -> None:
        self.place = place
        if self.slide:
            self._written = self.as_written(self.slide, workspace or self._written)
        else:
            self.store.own_work = None
            self._trail.clear()
        self.moved.emit()

    def _keep_for_undo(self, instead: Workspace) -> None:
        history, live = self.session.history, self.session.workspace
        if history.before is None or undoable_state(history.before) != undoable_state(live):
            history.record(live, instead)
            self._note_undo_step()

    def _note_undo_step(self) -> None:
        step = self.session.history.before
        if step is not None and id(step) not in self._undo_places:
            self._remember(step)

    def _remember(self, workspace: Workspace) -> None:
        self._undo_places[id(workspace)] = self.place
        weakref.finalize(workspace, self._undo_places.pop, id(workspace), None)

    def _open(self) -> None:
        self.player.drop()
        self._undo_places.clear()
        self.revisions = Revisions(self.session.history)
        self._settle(None)
        if self.lesson.slides:
            self._show(Place(), None)

    def _follow_edit(self) -> None:
        self._trail.clear()
        self._settle(self.place and nearest(self.lesson, self.place))
