"""The two commands that open no window."""

from argparse import Namespace
from pathlib import Path

from stepglass.core.timeline.run import Run
from stepglass.gui.cli import console
from stepglass.gui.cli.printing import report
from stepglass.gui.cli.request import Request
from stepglass.gui.headless import run_export
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.frame import Frame
from stepglass.gui.headless.language import tr
from stepglass.gui.shell.export.formats import GIF, check_size, format_of


def run(arguments: Namespace) -> int:
    if arguments.latex and "explain" not in arguments:
        raise UserError(tr("--latex needs --explain and a step."))
    _check_outputs(arguments.data, arguments.csv, arguments.script, arguments.save)
    request = Request(arguments)
    text = report(request.opening, arguments)
    request.save()
    _export(request.opening, arguments)
    console.say(text)
    return 0


def _export(frame: Frame[Run], arguments: Namespace) -> None:
    lab, run = frame.lab, frame.run
    if arguments.csv:
        run_export.write_csv(lab, run, arguments.csv)
        if note := run_export.left_out(run):
            console.complain(note)
    if arguments.script:
        run_export.write_script(lab, run, arguments.script, view=frame.view)


def draw(arguments: Namespace) -> int:
    suffix = format_of(arguments.out)
    check_size(arguments.size, suffix)
    if "phase" in arguments if suffix == GIF else "range" in arguments:
        raise UserError(tr("--range is for a GIF, and --phase for any other picture."))
    if arguments.no_frame and "card" not in arguments:
        raise UserError(tr("--no-frame needs --card."))
    _check_outputs(arguments.data, arguments.out, arguments.save)
    request = Request(arguments)
    from stepglass.gui.cli.launch import start_qt

    start_qt("-platform", "offscreen")
    from stepglass.gui.cli.render import check_keys, render

    check_keys(request.lab, arguments)
    render(request.shown, arguments)
    request.save()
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
