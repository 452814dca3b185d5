"""Undo and redo for the editing of a lesson, which are apart from the lab's."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from gui.model.lesson import Lesson
from gui.model.lesson_script import Place

_DEPTH = 200


class Revision(NamedTuple):
    lesson: Lesson
    place: Place | None


class Revisions:
    def __init__(self) -> None:
        self.past: deque[Revision] = deque(maxlen=_DEPTH)
        self.future: deque[Revision] = deque()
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
