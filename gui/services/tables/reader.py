"""The way from a file or pasted text to a Reading."""

from dataclasses import replace
from pathlib import Path

from gui.model.errors import Progress, UserError, unwatched
from gui.model.language import tr

from . import notes
from .columns import Interpretation
from .decoding import as_utf8
from .delimited import gather_text
from .options import Reading, ReadOptions
from .sizes import check_bytes
from .workbook import gather_sheet, is_workbook

_WORK_IT_OUT = ReadOptions()
_GATHERING = 0.8  # its share of the progress bar


def read_table(
    path: Path, options: ReadOptions = _WORK_IT_OUT, progress: Progress = unwatched
) -> Reading:
    """Read a text table or a workbook, whatever its extension. Bad input raises UserError."""
    try:
        if not path.is_file():
            raise UserError(tr("There is no file “{path}”.", path=path))
        check_bytes(path.stat().st_size)
        return _read(path.read_bytes(), options, progress)
    except OSError as error:
        message = tr("“{path}” cannot be read: {cause}.", path=path, cause=error.strerror)
        raise UserError(message) from error


def read_pasted(text: str, options: ReadOptions = _WORK_IT_OUT) -> Reading:
    """Read cells copied from a spreadsheet, or any text that a file could hold."""
    data = text.encode(errors="replace")
    check_bytes(len(data))
    return _read(data, replace(options, encoding="utf-8"), unwatched)


def _read(data: bytes, given: ReadOptions, progress: Progress) -> Reading:
    if given.skip is not None and not 0 <= given.skip < 2**31:
        raise UserError(tr("{count} lines cannot be skipped.", count=given.skip))

    def gathering(share: float) -> None:
        progress(_GATHERING * share)

    gathering(0)
    sheets: tuple[str, ...] = ()
    if is_workbook(data):
        grid, used, sheets = gather_sheet(data, replace(given, separator=None), gathering)
    else:
        data, encoding = as_utf8(data, given.encoding)
        grid, used = gather_text(data, replace(given, encoding=encoding, sheet=None), gathering)
    del data
    columns = Interpretation(grid, used, lambda done: progress(1 - (1 - _GATHERING) * (1 - done)))
    layout, table = grid.layout, columns.table
    if all(column.kind == "empty" for column in table.columns):
        raise UserError(tr("The table has no usable column: every value is missing."))
    used = replace(
        used, header=layout.header is not None, skip=layout.top - 1, decimal=columns.decimal
    )
    said = (*notes.on_guesses(given, used, sheets), *grid.notes(), *columns.notes())
    progress(1)
    return Reading(table, used, sheets, (*said, *notes.on_columns(table)))
