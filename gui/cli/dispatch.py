"""Carries out a command line. Only the window and `render` load Qt."""

import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from core.refusal import Refusal
from gui.cli import console
from gui.cli.parser import parse
from gui.cli.workspaces import workspace_of
from gui.model import commands
from gui.model.errors import UserError
from gui.model.frame import Run
from gui.model.language import tr
from gui.model.refusals import explain
from gui.model.workspace import Cursor
from gui.services import reports, run_export
from gui.services.runs import prepare

BAD_INPUT = 2
INTERRUPTED = 130


def dispatch(words: Sequence[str]) -> int:
    """The exit status of the command line `words`."""
    console.prepare()
    try:
        arguments = parse(words)
        return _COMMANDS[arguments.command](arguments)
    except (Refusal, UserError) as error:
        console.complain(explain(error))
    except MemoryError:
        console.complain(tr("There is not enough free memory for this data."))
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT


def _window(arguments: Namespace) -> int:
    from gui.cli.launch import launch

    return launch(arguments.file)


def _run(arguments: Namespace) -> int:
    _check_outputs(arguments.data, arguments.csv, arguments.script)
    run = prepare(workspace_of(arguments).scenario).finish()
    _export(run, arguments)
    if arguments.json:
        console.say(json.dumps(reports.facts(run), allow_nan=False))
    else:
        console.say(reports.summary(run))
    return 0


def _export(run: Run, arguments: Namespace) -> None:
    if arguments.csv:
        run_export.write_csv(run, arguments.csv)
        if not run_export.has_vector(run):
            note = tr(
                "The CSV leaves out θ or the weights, because there are more than {limit}.",
                limit=run_export.MOST_COLUMNS,
            )
            console.complain(note)
    if arguments.script:
        run_export.write_script(run, arguments.script)


def _render(arguments: Namespace) -> int:
    _check_outputs(arguments.data, arguments.out)
    workspace = workspace_of(arguments)
    end = Cursor(prepare(workspace.scenario).finish().length)
    from gui.cli.render import render

    render(commands.move_to(end)(workspace), arguments)
    return 0


def _check_outputs(data: str | None, *outputs: Path | None) -> None:
    """A slip of the keyboard must not replace the table with what was learned from it."""
    taken = [Path(data)] if data else []
    for path in filter(None, outputs):
        if any(_same_file(path, other) for other in taken):
            raise UserError(
                tr("“{path}” is named twice, and writing to it would lose its contents.", path=path)
            )
        taken.append(path)


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.absolute() == other.absolute()


_COMMANDS = {"window": _window, "run": _run, "render": _render}
