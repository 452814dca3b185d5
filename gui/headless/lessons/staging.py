"""From a slide to the workspace on show, and from the lab back to a slide."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from stepglass.core.data.dataset import default_features, default_target
from stepglass.core.data.table import Table, folded
from stepglass.core.scenario import Data
from stepglass.gui.headless import commands, examples
from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.lessons.lesson import Slide
from stepglass.gui.headless.workspace import DEFAULT_CARDS, Lab, LabState, Workspace

# For a slide's `own_file`: the name and the contents of the file that the lecturer opened.
OwnFiles: TypeAlias = Mapping[str, tuple[str, Table]]


def staged(slide: Slide, live: Workspace, own: OwnFiles) -> Workspace:
    """The slide as written. The lab that it does not use stays as it is in `live`."""
    written = slide.workspace
    if slide.own_file in own:
        name, table = own[slide.own_file]
        stand_in = written.scenario.data.table
        written = _with_data(
            written, lambda data: own_data(data, name, table) if data.table == stand_in else data
        )
    bench: dict[str, Any] = {written.lab: written.bench}
    return replace(live, lab=written.lab, view=written.view, **bench)


def captured(live: Workspace, like: Slide | None = None, own: OwnFiles | None = None) -> Workspace:
    """The lab on show as a slide's workspace. It takes along no table that the slide does not use.

    The other lab is emptied, and the file opened for slide `like` gives way to its stand-in.
    """
    if like and own and like.own_file in own:
        table, written = own[like.own_file][1], like.workspace.scenario.data
        live = _with_data(live, lambda data: _stood_in(data, written, table))
    other: Lab = "winnow" if live.lab == "regression" else "regression"
    empty: Any = examples.example(other, examples.CANVAS)
    bench: dict[str, Any] = {other: LabState(empty, DEFAULT_CARDS[other])}
    return replace(live, **bench)


def own_data(data: Data, name: str, table: Table) -> Data:
    """The same columns of another table. A generator's have no real names, so they go by order."""
    wanted = (data.target, *data.features)
    found = _named_alike(wanted, table)
    if len(found) < len(wanted) and data.recipe is not None:
        target = default_target(table)
        found = (target, *default_features(table, target)[: len(data.features)])
    if len(found) < len(wanted):
        raise UserError(
            tr(
                "“{name}” does not have the columns that the lesson needs: {columns}.",
                name=name,
                columns=", ".join(wanted[:8]),
            )
        )
    return Data(table, name, "file", found[0], found[1:], None if data.recipe else data.positive)


def _stood_in(data: Data, written: Data, own: Table) -> Data:
    if data.table != own:
        return data
    found = _named_alike((data.target, *data.features), written.table)
    if len(found) <= len(data.features):
        return written
    return replace(written, target=found[0], features=found[1:])


def _named_alike(names: tuple[str, ...], table: Table) -> tuple[str, ...]:
    known = {folded(name): name for name in table.names}
    return tuple(known[folded(name)] for name in names if folded(name) in known)


def _with_data(workspace: Workspace, swap: Callable[[Data], Data]) -> Workspace:
    bench = workspace.bench
    current, *pinned = (replace(s, data=swap(s.data)) for s in (bench.scenario, *bench.pinned))
    return commands.set_bench(scenario=current, pinned=tuple(pinned))(workspace)
