"""Attaches lessons and presenting to the window: their widgets, actions and keys."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from stepglass.gui.headless import commands
from stepglass.gui.headless.language import mark
from stepglass.gui.headless.lessons.script import Place
from stepglass.gui.headless.undo import Snapshot
from stepglass.gui.shell.host import Host
from stepglass.gui.shell.lecture.clicker import Clicker
from stepglass.gui.shell.lecture.lesson_controller import LessonController
from stepglass.gui.shell.lecture.prefetch import Prefetcher
from stepglass.gui.shell.lecture.presenter import Presenter
from stepglass.gui.shell.lecture.slide_lab import SlideLab
from stepglass.gui.shell.lecture.strip import Strip
from stepglass.gui.toolkit.widgets.actions import LESSON, Action

if TYPE_CHECKING:
    from stepglass.gui.shell.lecture.editor import Editor


class Lecture(QObject):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        self._window, session = window, window.session
        self.controller = controller = LessonController(session)
        self._slide_lab = SlideLab(window, controller)
        self._prefetcher = Prefetcher(window, controller)
        self.presenter = Presenter(window, controller)
        self.strip, self._clicker = Strip(controller), Clicker(self)
        self.editor: Editor | None = None  # made when it is first wanted
        self._editing = self._all_controls = self._listening = False
        window.dock(self.strip, "above")
        window.table.add([*self._lesson_actions(), *self._presenting_actions()])
        self._tab = window.add_button("lessons", mark("Lessons"), tab=True)
        window.add_button("present", mark("Present  F5"))
        session.lessons.restored.connect(self._show_undone)
        self.strip.triggered.connect(window.table.trigger)
        self._clicker.pressed.connect(window.table.trigger)
        for signal in (session.shown, session.refused, session.failed, session.jobs.changed):
            signal.connect(self._arrange)
        for signal in (controller.moved, window.resized):
            signal.connect(self._arrange)
        self.presenter.changed.connect(self._follow_presenter)
        window.closed.connect(self._stop_listening)

    def _lesson_actions(self) -> list[Action]:
        controller, row = self.controller, partial(Action, menu=LESSON)

        def on_slide() -> bool:
            return controller.place is not None

        def has_slides() -> bool:
            return bool(controller.lesson.slides)

        def offers_file() -> bool:
            return bool(controller.slide and controller.slide.own_file)

        forward, back = partial(self._press, True), partial(self._press, False)
        start = partial(controller.jump, Place())
        on = partial(row, group=1, enabled=on_slide)
        return [
            row(
                "lessons",
                mark("Lessons and the slide editor"),
                self._toggle_editor,
                keys=(f"Ctrl+{len(self._window.labs) + 1}",),
                checked=lambda: self._editing,
            ),
            row("add-slide", mark("Add slide"), self._add_slide, keys=("Ctrl+M",)),
            row("slide-next", mark("Next in the lesson"), forward, group=1, keys=("PgDown",)),
            row("slide-back", mark("Previous in the lesson"), back, group=1, keys=("PgUp",)),
            on("as-written", mark("Return to the slide as written"), self._restore, keys=("R",)),
            on("first-slide", mark("First slide"), start, keys=("Ctrl+Home",), enabled=has_slides),
            on("own-file", mark("Open your own file…"), self._open_own_file, enabled=offers_file),
            on("leave-lesson", mark("Leave the lesson"), controller.leave),
            row("handout", mark("Export the handout…"), self._export, group=3, enabled=has_slides),
        ]

    def _presenting_actions(self) -> list[Action]:
        presenter = self.presenter
        row = partial(Action, menu=LESSON, group=2)
        live = partial(row, enabled=lambda: presenter.active)
        # Outside full screen Esc belongs to whatever has the focus.
        escape = ("Esc",) if presenter.active else ()
        return [
            row("present", mark("Present"), presenter.start, keys=("F5", "Shift+F5")),
            live("stop-presenting", mark("Leave full screen"), presenter.stop, keys=escape),
            live("blank", mark("Blank the screen"), presenter.blank.toggle, keys=("B", ".")),
            live("spotlight", mark("Spotlight"), presenter.spotlight.toggle, keys=("S",)),
            row("all-controls", mark("All the controls"), self._toggle_controls, keys=("C",)),
            row("notes", mark("Speaker’s notes"), presenter.toggle_notes, keys=("N",)),
            row(
                "swap-screens",
                mark("Swap the screens"),
                presenter.swap_screens,
                keys=("Shift+N",),
                enabled=lambda: presenter.active and len(QGuiApplication.screens()) > 1,
            ),
        ]

    def _press(self, forward: bool) -> None:
        self._window.close_help()
        if self.presenter.blank.isVisible():
            self.presenter.blank.hide()  # the class must not miss what the press would do
        elif self.controller.place is None:
            self._window.table.trigger("next" if forward else "back")
        elif forward:
            self.controller.forward()
        else:
            self.controller.back()

    def _restore(self) -> None:
        self._all_controls = False
        self.controller.restore()

    def _toggle_controls(self) -> None:
        """Bring out whatever the slide or the full screen has put away, or put it back."""
        session, slide = self._window.session, self.controller.slide
        bare = self.presenter.active and not self._all_controls
        out = session.workspace.view.controls is None and not bare
        self._all_controls = not out
        controls = slide.workspace.view.controls if slide and out else None
        session.do(commands.set_view(controls=controls), undoable=False)

    def _toggle_editor(self) -> None:
        self._editing = not self._editing
        if self.editor is None:
            from stepglass.gui.shell.lecture.editor import Editor

            self.editor = Editor(self._window, self.controller)
            self._window.dock(self.editor, "right")
        self._arrange()

    def _add_slide(self) -> None:
        if not self._editing:
            self._toggle_editor()
        assert self.editor is not None
        self.editor.slides.add_slide()

    def _open_own_file(self) -> None:
        from stepglass.gui.shell.lecture.own_file import choose_own_file

        choose_own_file(self._window, self.controller)

    def _export(self) -> None:
        from stepglass.gui.shell.lecture.handout import ask_for_handout

        ask_for_handout(self._window, self.controller)

    def _follow_presenter(self) -> None:
        self._all_controls = False
        self._window.table.add(self._presenting_actions())
        self._arrange()

    def _arrange(self) -> None:
        """Full screen keeps only what the slide needs."""
        window, slide = self._window, self.controller.slide
        controls = window.session.workspace.view.controls
        self._all_controls = self._all_controls and controls is None
        bare = self.presenter.active and not self._all_controls
        self.strip.shows_position = bare and slide is not None and controls is not None
        window.show_bars(not bare, not self.strip.shows_position, not bare or slide is None)
        self._tab.setChecked(self._editing)
        self.controller.store.locked = self.presenter.active
        self._slide_lab.editing = self._editing and not self.presenter.active
        if self.editor is not None:
            self.editor.setVisible(self._slide_lab.editing)
        self.strip.refresh()
        if (wanted := self.presenter.active or slide is not None) != self._listening:
            self._listening = wanted
            self._clicker.listen(wanted)

    def _show_undone(self, left: Snapshot) -> None:
        """An edit of the lesson is not taken back unseen."""
        if left.lesson != self.controller.store.lesson and not self._editing:
            self._toggle_editor()

    def _stop_listening(self) -> None:
        self._clicker.listen(False)
