"""The editor's pages for a slide's words, and for what it shows."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLineEdit

from stepglass.gui.headless import commands
from stepglass.gui.headless.language import mark, tr
from stepglass.gui.headless.lessons.captions import filled, live_numbers
from stepglass.gui.headless.lessons.edits import reworded, swapped
from stepglass.gui.headless.lessons.lesson import Slide
from stepglass.gui.headless.practice.questions import pose
from stepglass.gui.headless.workspace import BLACKBOARD
from stepglass.gui.shell.lecture.editor_parts import Line, Paragraph
from stepglass.gui.shell.lecture.lesson_controller import LessonController
from stepglass.gui.shell.lecture.strip import slide_frame
from stepglass.gui.toolkit.widgets.controls import CheckBox, ComboBox
from stepglass.gui.toolkit.widgets.disposal import keep_through_deletion
from stepglass.gui.toolkit.widgets.form import Form


class SlideForm(Form):
    """A page about the slide on show. `code` is the language whose words are being typed."""

    def __init__(self, controller: LessonController) -> None:
        super().__init__()
        self.controller = controller
        self.code = "en"

    @property
    def slide(self) -> Slide:
        assert self.controller.slide is not None
        return self.controller.slide

    def change(self, typing: bool = False, /, **fields: Any) -> None:
        lesson, place = self.controller.lesson, self.controller.place
        assert place is not None
        slides = swapped(lesson.slides, place.slide, replace(self.slide, **fields))
        self.controller.edit(replace(lesson, slides=slides), typing and (*fields, self.code))

    def refresh(self) -> None:
        raise NotImplementedError


class WordsForm(SlideForm):
    def __init__(self, controller: LessonController) -> None:
        super().__init__(controller)
        self.title = self.add(mark("Title"), Line())
        self.caption = self.add(mark("Caption, with formulas between $ signs"), Paragraph(84))
        self.numbers = self.add(mark("Insert a live number"), ComboBox(), self.add_row())
        self.true_of = self.add(mark("The captions are true of"), ComboBox())
        self.notes = self.add(mark("Speaker’s notes"), Paragraph(72))
        self.title.textEdited.connect(lambda text: self._type("title", text))
        self.caption.typed.connect(lambda text: self._type("caption", text))
        self.notes.typed.connect(lambda text: self._type("notes", text))
        self.numbers.chosen.connect(self._insert)
        self.true_of.chosen.connect(lambda runs: self.change(true_of=runs))

    def refresh(self) -> None:
        slide, frame = self.slide, self.controller.session.frame
        self.title.show_words(slide.title, self.code)
        self.caption.show_words(slide.caption, self.code)
        self.notes.show_words(slide.notes, self.code)
        names = [f"{{{name}}}" for name in live_numbers(slide.workspace.lab)]
        options = [(name, f"{name}   {filled(name, frame)}") for name in names]
        self.numbers.set_options([("", tr("Insert a live number")), *options], "")
        runs = [("this-run", tr("This run only")), ("any-path", tr("Any start, rate or picks"))]
        if slide.true_of == "earlier-run":
            runs.append(("earlier-run", tr("An earlier run, so hidden")))
        self.true_of.set_options(runs, slide.true_of)

    def _type(self, field: str, text: str) -> None:
        self.change(True, **{field: reworded(getattr(self.slide, field), self.code, text)})

    def _insert(self, name: str) -> None:
        self.caption.insertPlainText(name)
        self.caption.setFocus()


class ShowForm(SlideForm):
    def __init__(self, controller: LessonController) -> None:
        super().__init__(controller)
        self.cards: dict[str, CheckBox] = {}
        self.controls: dict[str, CheckBox] = {}
        self._card_grid, self._control_grid = QGridLayout(), QGridLayout()
        self.add_text(mark("Cards"))
        self.column.addLayout(self._card_grid)
        self.large = self.add(mark("The large card"), ComboBox())
        self.question = self.add(mark("A question for the class"), ComboBox())
        self.mode = self.add(mark("Controls"), ComboBox())
        self.column.addLayout(self._control_grid)
        self.own_file = self.add(mark("Offer to open this file in place of the data"), QLineEdit())
        self.large.chosen.connect(self._enlarge)
        self.question.chosen.connect(self._pose)
        self.mode.chosen.connect(self._choose_mode)
        self.own_file.textEdited.connect(lambda text: self.change(True, own_file=text.strip()))

    def refresh(self) -> None:
        workspace = self.slide.workspace
        state, controls = workspace.current, workspace.view.controls
        titles = {kind.key: tr(kind.title) for kind in workspace.lab.cards()}
        shown = (state.maximized,) if state.maximized else state.cards
        self._fill(self._card_grid, self.cards, titles, shown)
        plots = [(key, titles[key]) for key in shown if key in titles and key != BLACKBOARD]
        self.large.set_options(plots, plots[0][0] if plots else None)
        self._offer_questions()
        modes = [(False, tr("The usual ones")), (True, tr("Only those ticked"))]
        self.mode.set_options(modes, controls is not None)
        offered = {} if controls is None else self._control_titles()
        self._fill(self._control_grid, self.controls, offered, controls or ())
        if self.own_file.text().strip() != self.slide.own_file:
            self.own_file.setText(self.slide.own_file)

    def _offer_questions(self) -> None:
        """Those that can be asked of the slide's run, where the slide opens."""
        state, frame = self.slide.workspace.current, slide_frame(self.controller)
        posed, known = (
            state.question and state.question.skill,
            frame and frame.runs and state.cursor.step <= frame.run.length,
        )
        skills = [
            (key, tr(skill.title))
            for key, skill in state.lab.skills.items()
            if key == posed or (frame and known and skill.ask(frame.run, state.cursor.step))
        ]
        self.question.set_options([(None, tr("No question")), *skills], posed)

    def _pose(self, key: str | None) -> None:
        workspace = pose(key)(self.slide.workspace)
        if key:  # it cannot be answered without its own cards
            cards = dict.fromkeys((*workspace.lab.skills[key].cards, *workspace.current.cards))
            workspace = commands.set_state(cards=tuple(cards), maximized=None)(workspace)
        self.change(workspace=workspace)
        self.controller.restore()

    def _control_titles(self) -> dict[str, str]:
        """The settings that apply to the run on show."""
        frame = self.controller.session.frame
        settings = frame.lab.settings if frame.lab is self.slide.workspace.lab else ()
        return {s.key: tr(s.title) for s in settings if s.control and s.applies(frame)}

    def _fill(
        self,
        grid: QGridLayout,
        boxes: dict[str, CheckBox],
        titles: dict[str, str],
        ticked: tuple[str, ...],
    ) -> None:
        if list(boxes) != list(titles):
            for box in boxes.values():
                box.hide()
                keep_through_deletion(box)
                box.deleteLater()
            boxes.clear()
            for index, key in enumerate(titles):
                box = boxes[key] = CheckBox()
                box.setObjectName(key)
                box.setMinimumWidth(1)
                box.clicked.connect(self._tick_card if boxes is self.cards else self._tick_control)
                grid.addWidget(box, index, 0)
        for key, box in boxes.items():
            box.setText(titles[key].replace("&", "&&"))
            box.setChecked(key in ticked)

    def _tick_card(self, ticked: bool) -> None:
        key, state = self.sender().objectName(), self.slide.workspace.current
        shown = (state.maximized,) if state.maximized else state.cards
        plain = commands.set_state(cards=shown, maximized=None)
        self.controller.session.do(commands.together(plain, commands.show_card(key, ticked)))

    def _tick_control(self, ticked: bool) -> None:
        key, controls = self.sender().objectName(), self.slide.workspace.view.controls or ()
        others = tuple(each for each in controls if each != key)
        self._set_controls((*others, key) if ticked else others)

    def _enlarge(self, key: str) -> None:
        cards = tuple(dict.fromkeys((key, *self.slide.workspace.current.cards)))
        self.controller.session.do(commands.set_state(cards=cards))

    def _choose_mode(self, chosen: bool) -> None:
        controls = self.slide.workspace.view.controls or ()
        self._set_controls(controls if chosen else None)

    def _set_controls(self, controls: tuple[str, ...] | None) -> None:
        command = commands.set_view(controls=controls)
        self.controller.session.do(command, undoable=False)
        self.change(workspace=command(self.slide.workspace))
