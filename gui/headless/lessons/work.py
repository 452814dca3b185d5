"""Where data goes that was drawn, edited or imported while a slide covered the user's own lab."""

from collections.abc import Iterable
from dataclasses import replace

from stepglass.core.data.source import Source
from stepglass.gui.headless import commands
from stepglass.gui.headless.lessons.lesson import Lesson, Slide
from stepglass.gui.headless.lessons.staging import OwnFiles, captured
from stepglass.gui.headless.workspace import Workspace


def housed(
    live: Workspace, covered: Workspace, lesson: Lesson, own: OwnFiles
) -> tuple[Workspace, Lesson]:
    """It takes the covered lab's place, or becomes a last slide if that lab has such data too."""
    written = [slide.workspace for slide in lesson.slides]
    if not new_data(live, [*written, covered], own):
        return covered, lesson
    if not new_data(covered, [*written, live], own):
        return commands.set_view(controls=None)(live), lesson
    return covered, replace(lesson, slides=(*lesson.slides, Slide(captured(live))))


def new_data(workspace: Workspace, others: Iterable[Workspace], own: OwnFiles) -> list[Source]:
    """The user's own data that stands in none of the others, and in for no slide's."""
    made = [data for data in _data_of(workspace) if data.edited or data.origin == "file"]
    if not made:
        return []
    opened = {name for name, _ in own.values()}
    tables = {data.table for other in others for data in _data_of(other)}
    return [d for d in made if d.table not in tables and (d.edited or d.name not in opened)]


def _data_of(workspace: Workspace) -> list[Source]:
    return [each.data for state in workspace.states for each in (state.scenario, *state.pinned)]
