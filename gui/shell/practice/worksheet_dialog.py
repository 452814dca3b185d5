"""The dialog that orders a set of worksheets, and the job that writes them."""

from functools import partial
from pathlib import Path
from secrets import randbelow

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QPlainTextEdit, QSpinBox

from stepglass.gui.headless import commands
from stepglass.gui.headless.errors import Progress, UserError
from stepglass.gui.headless.file_names import shown_name
from stepglass.gui.headless.lab import Lab
from stepglass.gui.headless.language import LANGUAGES, language, speaking, tr
from stepglass.gui.headless.notice import Notice
from stepglass.gui.headless.options import habitual
from stepglass.gui.headless.practice.class_list import names_in, read_names
from stepglass.gui.headless.practice.worksheet import MOST_VERSIONS, make_versions
from stepglass.gui.headless.preferences import read_preferences
from stepglass.gui.shell.export.camera import Camera, JobCamera
from stepglass.gui.shell.files.document_controller import last_folder
from stepglass.gui.shell.files.remembered import home
from stepglass.gui.shell.host import Host
from stepglass.gui.shell.practice.sheet_files import LATEX, MOODLE, PDF, write_worksheets
from stepglass.gui.toolkit.widgets.controls import Button, ComboBox, label
from stepglass.gui.toolkit.widgets.disposal import keep_through_deletion
from stepglass.gui.toolkit.widgets.file_dialogs import ask_to_write, file_dialog
from stepglass.gui.toolkit.widgets.look import colour, px


class WorksheetDialog(QDialog):
    def __init__(self, window: Host) -> None:
        super().__init__(window)
        keep_through_deletion(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Make worksheets"))
        self._window, labs = window, [lab for lab in window.labs if lab.exercise]
        self.lab, self.convention, self.language, self.format = (ComboBox() for _ in range(4))
        self.steps, self.versions = (
            QSpinBox(minimum=1),
            QSpinBox(minimum=1, maximum=MOST_VERSIONS, value=30),
        )
        self.seed = QSpinBox(maximum=2**31 - 1, value=randbelow(1_000_000))
        self.names = QPlainTextEdit(
            tabChangesFocus=True, placeholderText=tr("Optional: a name on each line")
        )
        self.trouble, self.save = label(wrap=True), Button("primary")
        shown = window.session.workspace.lab
        self.lab.set_options(
            [(lab, tr(lab.exercise.title)) for lab in labs if lab.exercise],
            shown if shown in labs else labs[0],
        )
        self.language.set_options(list(LANGUAGES.items()), language())
        self.format.set_options([(PDF, "PDF"), (LATEX, "LaTeX"), (MOODLE, "Moodle XML")], PDF)
        self._lay_out()
        self._fit_lab(self.lab.value)
        self.lab.chosen.connect(self._fit_lab)
        self.names.textChanged.connect(self._count_names)

    def _lay_out(self) -> None:
        self._form = form = QFormLayout(self)
        for title, control in (
            *(
                (tr("Problem"), self.lab),
                (tr("Course’s formula"), self.convention),
                (tr("Steps"), self.steps),
            ),
            *(
                (tr("Versions"), self.versions),
                (tr("Class list"), self.names),
                (tr("Seed"), self.seed),
            ),
            *((tr("Language"), self.language), (tr("Format"), self.format)),
        ):
            form.addRow(title, control)
            control.setAccessibleName(title)
        about, row = label("muted", wrap=True), QHBoxLayout()
        about.setText(tr("The same seed gives the same sheets. The key is saved beside them."))
        self.trouble.setStyleSheet(f"color: {colour('danger').name()}")
        for button, text, run in (
            (Button(), tr("Open a class list…"), self._ask_for_names),
            (Button(), tr("Cancel"), self.reject),
            (self.save, tr("Save…"), self._ask_where),
        ):
            button.set_texts(text)
            button.setAutoDefault(button is self.save)
            button.clicked.connect(run)
            row.addWidget(button)
        row.insertStretch(1)
        form.addRow(about)
        form.addRow(self.trouble)
        form.addRow(row)
        self.names.setFixedHeight(px(84))
        self.setMinimumWidth(px(460))

    def _fit_lab(self, lab: Lab) -> None:
        assert lab.exercise is not None
        (usual, most), titles = lab.exercise.steps, lab.exercise.conventions
        habit = read_preferences(home()).habits.get("convention")
        self.convention.set_options(
            [(key, tr(text)) for key, text in titles.items()],
            habit if habit in titles else next(iter(titles), None),
        )
        self.steps.setMaximum(most)
        self.steps.setValue(usual)
        self._form.setRowVisible(self.convention, bool(titles))
        self._form.setRowVisible(self.steps, most > 1)

    def _students(self) -> list[str]:
        text = self.names.toPlainText()
        return names_in(text) if text.strip() else [""] * self.versions.value()

    def _count_names(self) -> None:
        self.versions.setEnabled(not self.names.toPlainText().strip())
        try:
            self.versions.setValue(len(self._students()))
            self.trouble.clear()
        except UserError as error:
            self.trouble.setText(str(error))
        self.save.setEnabled(not self.trouble.text())

    def _ask_for_names(self) -> None:
        dialog = file_dialog(self, tr("Open a class list…"), tr("Open"), self._read_names)
        dialog.setDirectory(str(last_folder()))
        dialog.open()

    def _read_names(self, path: Path) -> None:
        try:
            self.names.setPlainText("\n".join(read_names(path)))
        except UserError as error:
            self._refuse(error)

    def _refuse(self, error: UserError) -> None:
        self.trouble.setText(str(error))

    def _ask_where(self) -> None:
        suggested = last_folder() / f"{tr('Worksheets')}{self.format.value}"
        ask_to_write(self, tr("Make worksheets"), suggested, self._write, self._refuse)

    def _write(self, path: Path) -> None:
        window, lab, code, seed = (
            self._window,
            self.lab.value,
            self.language.value,
            self.seed.value(),
        )
        key = path.with_name(
            f"{path.stem}-{tr('key')}{LATEX if self.format.value == LATEX else PDF}"
        )
        if key.exists() and not path.exists():  # the key of sheets that are replaced goes with them
            self._refuse(
                UserError(
                    tr(
                        "“{path}” exists, and the key would replace it. Choose another name.",
                        path=shown_name(key),
                    )
                )
            )
            return
        start = commands.together(
            commands.start_run(lab.on_paper), habitual({"convention": self.convention.value})
        )
        order = partial(
            make_versions,
            lab,
            start(window.session.workspace).scenario,
            self._students(),
            seed,
            self.steps.value(),
        )

        def work(camera: Camera, progress: Progress) -> None:
            with speaking(code):
                versions = order(lambda share: progress(share / 10))
                write_worksheets(
                    versions,
                    seed,
                    path,
                    key,
                    lambda share: progress(0.1 + 0.9 * share),
                    camera.call,
                )

        saved = Notice(
            tr("Saved “{name}” and its key, “{key}”.", name=shown_name(path), key=shown_name(key)),
            "good",
        )
        title = tr("Writing “{name}”…", name=shown_name(path))
        JobCamera(window).start(title, work, lambda _: window.tell(saved))
        self.accept()
