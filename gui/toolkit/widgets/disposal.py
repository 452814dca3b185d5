"""Keeps PySide6 from crashing when Qt deletes an object that only its parent refers to.

PySide6 frees such an object's wrapper in mid-deletion, and then uses it again if some stale
wrapper happens to have the same address. A reference that outlasts the deletion prevents that.
"""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QTimer


class _ChildHolder(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._kept: list[QObject] = []
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._release)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DeferredDelete:
            watched.removeEventFilter(self)  # a half-deleted object must get no new wrapper
            self.hold(watched)
        return False

    def hold(self, family: QObject) -> None:
        self._kept += [family, *family.findChildren(QObject)]
        self._later.start()

    def _release(self) -> None:
        self._kept = []


_documents = cache(_ChildHolder)


def keep_through_deletion(doomed: QObject) -> None:
    """For whatever will be deleted later, or on closing."""
    doomed.installEventFilter(_documents())


def hold(family: QObject) -> None:
    """Call just before deleting this object, or any of its children, at once."""
    _documents().hold(family)
