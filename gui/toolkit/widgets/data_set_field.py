"""The Data set list: the user's own tables, then the examples."""

from stepglass.core.timeline.run import Run
from stepglass.gui.headless import commands
from stepglass.gui.headless.commands import Intent, Trigger
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.own_tables import OwnTables
from stepglass.gui.headless.settings import Choice, Entries
from stepglass.gui.toolkit.widgets.fields import ChoiceField

_NEW, _OPEN = "a new table", "open a file"


class DataSetField(ChoiceField):
    """An option's value is an example's name, or the number of one of the user's tables."""

    def __init__(self, title: str) -> None:
        super().__init__(title, Choice(self._listed, self._on_show, self._open))
        self._own = OwnTables()

    def show_value(self, frame: Frame[Run]) -> None:
        self._own.see(frame.workspace.scenario)
        super().show_value(frame)

    def _listed(self, frame: Frame[Run]) -> Entries:
        lab = frame.workspace.lab
        known = [(name, tr(example.title)) for name, example in lab.examples.items()]
        data = frame.workspace.scenario.data  # another lab may have made it
        made = [(data.name, lab.title_of(data))] * (
            not self._own.current and data.name not in lab.examples
        )
        new = [(_NEW, tr("New table"))] * bool(lab.new_table())
        return [*self._own.titles(lab), *made, *known, *new, (_OPEN, tr("Open a file…"))]

    def _on_show(self, frame: Frame[Run]) -> int | str:
        return self._own.current or frame.workspace.scenario.data.name

    def _open(self, frame: Frame[Run], value: int | str) -> Intent | Trigger:
        if value in (_NEW, _OPEN):
            return Trigger("open" if value == _OPEN else "new-table")
        if value == self._on_show(frame) and value not in frame.lab.examples:
            return commands.together()
        if isinstance(value, int):
            return commands.start_run(self._own.scenarios[value])
        return commands.start_run(frame.lab.examples[value].build())
