"""Where a table comes from, and one attempt to read it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from stepglass.gui.headless.errors import Progress, UserError
from stepglass.gui.headless.file_names import shown_name
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.tables import Reading, ReadOptions, read_pasted, read_table


@dataclass(frozen=True)
class Source:
    name: str
    read: Callable[[ReadOptions, Progress], Reading]
    path: Path | None = None

    def attempt(self, options: ReadOptions, progress: Progress) -> Reading | UserError:
        """A failure is a result too, since other options may put it right."""
        try:
            return self.read(options, progress)
        except UserError as error:
            return error.with_traceback(None)  # which would keep the file's bytes alive


def file_source(path: Path) -> Source:
    return Source(shown_name(path), partial(read_table, path), path)


def pasted_source(text: str) -> Source:
    return Source(tr("Pasted table"), lambda options, _: read_pasted(text, options))
