"""Keeps the screen from sleeping, where the desktop allows it."""

import threading
from contextlib import suppress


class Awake:
    """The desktop may be slow to answer, or never answer, so a thread does the asking."""

    def __init__(self) -> None:
        self._released: threading.Event | None = None

    def hold(self) -> None:
        if self._released is None:
            self._released = threading.Event()
            threading.Thread(target=_keep, args=(self._released,), daemon=True).start()

    def release(self) -> None:
        if self._released is not None:
            self._released.set()
            self._released = None


def _keep(released: threading.Event) -> None:
    # A screen saver is a nuisance; an error in front of a class is worse.
    with suppress(Exception):
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            released.wait()
