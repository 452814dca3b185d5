"""What can be done to the blackboard from a menu or the keyboard."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtWidgets import QApplication

from gui.blackboard.matrix_window import open_matrix
from gui.model import commands
from gui.model.commands import Command, Intent
from gui.model.frame import Frame, Run
from gui.model.language import mark
from gui.model.pages import digits
from gui.model.pages.book import page_at, pages_of_step
from gui.model.pages.focus import focus_of, move
from gui.model.pages.latex import as_latex
from gui.model.pages.text import as_text
from gui.model.workspace import BLACKBOARD, Workspace


class Host(Protocol):
    """The session, or the card itself."""

    @property
    def frame(self) -> Frame[Run]: ...

    def do(self, intent: Intent) -> None: ...


class BoardAction(NamedTuple):
    key: str
    text: str  # marked, not yet translated
    run: Callable[[], object]
    group: int
    keys: tuple[str, ...]
    enabled: Callable[[], bool]
    checked: Callable[[], bool] | None


SETTINGS, COPYING, CELLS = range(3)
_MOVES = (
    ("up", mark("Select the cell above"), "Alt+Up", -1, 0),
    ("down", mark("Select the cell below"), "Alt+Down", 1, 0),
    ("left", mark("Select the cell to the left"), "Alt+Left", 0, -1),
    ("right", mark("Select the cell to the right"), "Alt+Right", 0, 1),
)
_COPIES = (
    ("phase-text", mark("Copy this phase as text"), ("Ctrl+C",), False, as_text),
    ("phase-latex", mark("Copy this phase as LaTeX"), ("Shift+L",), False, as_latex),
    ("step-text", mark("Copy the whole step as text"), (), True, as_text),
    ("step-latex", mark("Copy the whole step as LaTeX"), (), True, as_latex),
)


def toggle(setting: str) -> Command:
    return lambda w: commands.set_view(**{setting: not getattr(w.view, setting)})(w)


def change_digits(change: int) -> Command:
    def command(workspace: Workspace) -> Workspace:
        wanted = min(max(workspace.view.digits + change, digits.FEWEST), digits.MOST)
        return commands.set_view(digits=wanted)(workspace)

    return command


def blackboard_actions(host: Host) -> list[BoardAction]:
    on_show = partial(_on_show, host)

    def switch(setting: str, text: str, key: str, enabled: Callable[[], bool]) -> BoardAction:
        def checked() -> bool:
            return bool(getattr(host.frame.view, setting))

        run, name = partial(host.do, toggle(setting)), setting.replace("_", "-")
        return BoardAction(f"board-{name}", text, run, SETTINGS, (key,), enabled, checked)

    def row(name: str, text: str, run: Callable[[], object], group: int, *keys: str) -> BoardAction:
        return BoardAction(f"board-{name}", text, run, group, keys, on_show, None)

    def in_regression() -> bool:
        return on_show() and host.frame.workspace.lab == "regression"

    more, fewer = (partial(host.do, change_digits(change)) for change in (1, -1))
    return [
        switch("ask", mark("Ask the class"), "A", on_show),
        switch("transposed", mark("Transposed layout, θᵀX"), "T", in_regression),
        switch("equation_numbers", mark("Equation numbers"), "Shift+E", on_show),
        row("more-digits", mark("More digits"), more, SETTINGS, "D"),
        row("fewer-digits", mark("Fewer digits"), fewer, SETTINGS, "Shift+D"),
        *(
            row(f"copy-{name}", text, partial(_copy, host, whole, form), COPYING, *keys)
            for name, text, keys, whole, form in _COPIES
        ),
        row("open", mark("Open the selected matrix"), partial(_open, host), CELLS, "Shift+M"),
        *(
            row(name, text, partial(_move, host, down, across), CELLS, key)
            for name, text, key, down, across in _MOVES
        ),
    ]


def _on_show(host: Host) -> bool:
    bench = host.frame.workspace.bench
    return bool(host.frame.runs) and BLACKBOARD in (*bench.cards, bench.maximized)


def _copy(host: Host, whole: bool, form: Callable[..., str]) -> None:
    frame, page = host.frame, page_at(host.frame)
    # At the start of a run that has no steps, the starting position is all there is.
    whole = whole and bool(page.phase or frame.run.length)
    pages = pages_of_step(frame.run, page.step, frame.view) if whole else [page]
    QApplication.clipboard().setText(form(pages, frame.view.digits))


def _open(host: Host) -> None:
    page = page_at(host.frame)
    focus = focus_of(page, host.frame.selection)
    quantity = focus.quantity
    if host.frame.selection.cell is None:  # then the largest is the one that was cut short
        quantity = max(reversed(page.quantities), key=lambda each: math.prod(page.shape(each)))
    open_matrix(page, quantity, focus.cell, host.frame.view.digits, QApplication.activeWindow())


def _move(host: Host, down: int, across: int) -> None:
    host.do(move(page_at(host.frame), host.frame.selection, down, across))
