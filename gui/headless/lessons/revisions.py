"""Undo and redo for the editing of a lesson, and how they take turns with the lab's."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, replace

from stepglass.gui.headless.lessons.lesson import Lesson, Slide
from stepglass.gui.headless.lessons.script import Place
from stepglass.gui.headless.undo import UndoHistory

_DEPTH = 200


@dataclass
class Revision:
    lesson: Lesson
    place: Place | None
    lab_depth: int = 0  # of the lab's history, once the edit had been made


class Revisions:
    def __init__(self, lab: UndoHistory) -> None:
        self.past: deque[Revision] = deque(maxlen=_DEPTH)
        self.future: deque[Revision] = deque()
        self._lab, self._lab_made = lab, lab.made
        self._typing: Hashable = None

    def record(self, before: Revision, typing: Hashable = None) -> None:
        """Keys that are typed one after another into the same field are one edit."""
        typing = typing and (typing, before.place)
        if not typing or typing != self._typing:
            self.past.append(before)
        self._typing = typing
        self.future.clear()

    def travel(self, left: Revision, back: bool) -> Revision:
        source, trail = (self.past, self.future) if back else (self.future, self.past)
        self._typing = None
        trail.append(left)
        return source.pop()

    def settle(self, back: bool = False) -> None:
        """Call once an edit has been made, undone or redone, which may itself move the lab."""
        (self.future if back else self.past)[-1].lab_depth = self._lab.depth
        self._lab_made = self._lab.made

    def come_first(self, back: bool) -> bool:
        """Whether an edit, and not a change in the lab, is the next to undo or else to redo."""
        if back:
            return bool(self.past) and self.past[-1].lab_depth >= self._lab.depth
        fresh = bool(self.future) and self._lab_made == self._lab.made
        return fresh and self.future[-1].lab_depth <= self._lab.depth

    def add_for_good(self, slides: tuple[Slide, ...]) -> None:
        """Last slides that no edit made, and that no undo may take away."""
        for revision in (*self.past, *self.future):
            revision.lesson = with_slides(revision.lesson, slides)


def with_slides(lesson: Lesson, last: tuple[Slide, ...]) -> Lesson:
    return replace(lesson, slides=lesson.slides + last)
