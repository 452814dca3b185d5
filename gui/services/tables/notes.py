"""Sentences on what the reader made of a table, for the preview."""

from collections.abc import Iterator

from core.table import Column, Kind, Table
from gui.model.language import mark, tr, tr_n

from .options import ReadOptions
from .spelling import excerpt

_LEFT_OUT: dict[Kind, str] = {
    "row-number": mark("Left out of the features as row numbers: {names}."),
    "date": mark("Left out of the features as dates or times: {names}."),
    "identifier": mark("Left out of the features as identifiers: {names}."),
    "free-text": mark("Left out of the features as free text: {names}."),
    "empty": mark("Left out of the features as empty: {names}."),
}
_STRAYS_NAMED = 3


def on_guesses(given: ReadOptions, used: ReadOptions, sheets: tuple[str, ...]) -> Iterator[str]:
    if given.sheet is None and len(sheets) > 1:
        yield tr("The workbook has several sheets, and “{name}” was read.", name=used.sheet)
    if given.encoding is None and used.encoding and not used.encoding.startswith("utf"):
        yield tr(
            "The text was read as {name}. If letters look wrong, choose another encoding.",
            name=used.encoding,
        )
    if used.skip:
        yield tr_n(
            "{count} line above the table was skipped.",
            "{count} lines above the table were skipped.",
            used.skip,
        )
    if given.header is None and not used.header:
        yield tr("The first row was read as data, so the columns are numbered.")


def on_columns(table: Table) -> Iterator[str]:
    for kind, sentence in _LEFT_OUT.items():
        if names := [f"“{excerpt(c.name)}”" for c in table.columns if c.kind == kind]:
            yield tr(sentence, names=", ".join(names[:10] + ["…"] * (len(names) > 10)))
    for column in table.columns:
        yield from _on_strays(column)


def _on_strays(column: Column) -> Iterator[str]:
    for stray in column.strays[:_STRAYS_NAMED]:
        yield tr(
            "“{text}” on line {line}, column “{name}”, is not a number and counts as missing.",
            text=excerpt(stray.text),
            line=stray.line,
            name=column.name,
        )
    if len(column.strays) > _STRAYS_NAMED:
        yield tr_n(
            "{count} more cell in “{name}” is not a number.",
            "{count} more cells in “{name}” are not numbers.",
            len(column.strays) - _STRAYS_NAMED,
            name=column.name,
        )
