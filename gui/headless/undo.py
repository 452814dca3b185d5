"""Undo and redo, as lists of workspaces."""

from collections import deque

from stepglass.gui.headless.workspace import View, Workspace

_DEPTH = 100
_MOST_CELLS = 100_000_000  # of tables that only undo steps keep alive
_FLEETING = ("speed", "more_options", "tool")


def undoable_state(workspace: Workspace) -> tuple[object, ...]:
    """The part of a workspace that is work: not where the user is, or what they point at."""
    view = [getattr(workspace.view, n) for n in View.__dataclass_fields__ if n not in _FLEETING]
    benches = workspace.regression, workspace.winnow
    return *view, *((b.scenario, b.pinned, b.cards, b.maximized) for b in benches)


class UndoHistory:
    def __init__(self) -> None:
        self._past: deque[Workspace] = deque(maxlen=_DEPTH)
        self._future: list[Workspace] = []
        self._gesture_recorded = False
        self.depth = self.made = 0  # steps that stand, and steps ever recorded
        self.gestures = 0  # that have ended

    @property
    def before(self) -> Workspace | None:
        """Where undo leads."""
        return self._past[-1] if self._past else None

    @property
    def after(self) -> Workspace | None:
        return self._future[-1] if self._future else None

    def record(self, before: Workspace, after: Workspace, in_gesture: bool = False) -> None:
        if undoable_state(before) == undoable_state(after):
            return
        if not (in_gesture and self._gesture_recorded):
            self._past.append(before)
            self.depth, self.made = self.depth + 1, self.made + 1
            self._forget_big_tables()
        self._gesture_recorded = in_gesture
        self._future.clear()

    def end_gesture(self) -> None:
        self._gesture_recorded = False
        self.gestures += 1

    def undo(self, left: Workspace) -> None:
        self._future.append(left)
        self._past.pop()
        self.depth -= 1

    def redo(self, left: Workspace) -> None:
        self._past.append(left)
        self._future.pop()
        self.depth += 1

    def clear(self) -> None:
        self._past.clear()
        self._future.clear()

    def _forget_big_tables(self) -> None:
        while len(self._past) > 1:
            tables = {b.scenario.data.table for w in self._past for b in (w.regression, w.winnow)}
            if sum(len(table) * len(table.columns) for table in tables) <= _MOST_CELLS:
                return
            self._past.popleft()
