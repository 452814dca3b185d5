"""Gathering the cells of one sheet of a workbook."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from core.table import folded
from gui.model.errors import Progress, UserError
from gui.model.language import tr

from .grid import Grid
from .layout import find_layout
from .options import ReadOptions
from .records import Row
from .sizes import check_bytes, check_shape
from .spelling import Stored, written

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)><[^/]')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def gather_sheet(
    data: bytes, options: ReadOptions, progress: Progress
) -> tuple[Grid, ReadOptions, tuple[str, ...]]:
    """The cells, the options with the sheet filled in, and the names of all the sheets."""
    sheet, names = _open(data, options.sheet, progress)
    check_shape(sheet.height - 1, sheet.width)
    # Calamine starts at the sheet's first row, so the count is the row number that Excel shows.
    raw = enumerate(sheet.iter_rows() if sheet.height else (), 1)
    rows = (
        Row(line, [_text(cell) for cell in cells])
        for line, cells in raw
        if line > (options.skip or 0)
    )
    above = sheet.start[0] if sheet.start else 0
    head = list(islice(rows, above + 1000))
    layout = find_layout(head, options)
    grid = Grid(layout)
    grid.add_rows(row for row in head if row.line > layout.top - (layout.header is None))
    while batch := list(islice(rows, 1 + 20_000 // sheet.width)):
        progress(0.4 + 0.6 * batch[0].line / (above + sheet.height))
        grid.add_rows(batch)
    return grid, replace(options, sheet=sheet.name), names


def _open(
    data: bytes, wanted: str | None, progress: Progress
) -> tuple["CalamineSheet", tuple[str, ...]]:

    import python_calamine as calamine

    try:
        if data.startswith(_ZIP):
            _check_unpacked(data, progress)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        visible = [s.name for s in listed if s.visible == calamine.SheetVisibleEnum.Visible]
        sheets = []
        for name in (visible or names) if wanted is None else [_named(wanted, names)]:
            progress(0.2)
            sheets.append(book.get_sheet_by_name(name, load_merged_cells=False))
        return _first_with_table(sheets), names
    except calamine.PasswordError:
        raise UserError(tr("The workbook has a password. Save a copy without one.")) from None
    except (
        *(calamine.CalamineError, zipfile.BadZipFile, zlib.error),
        *(EOFError, OSError, RuntimeError, ValueError),
    ):
        raise UserError(tr("The file is not a workbook, or it is damaged.")) from None


def _check_unpacked(data: bytes, progress: Progress) -> None:
    """Calamine takes memory for the whole rectangle up to a sheet's farthest cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                rows, letters, chunk = 0, b"", b""
                with archive.open(name) as member:
                    while more := member.read(1_000_000):
                        chunk = chunk[-200:] + more
                        progress(0.1)
                        if cells := _FILLED_CELL.findall(chunk):
                            rows = max(rows, int(cells[-1][1]))
                            letters = max(letters, *{cell[0].rjust(3, b"@") for cell in cells})
                columns = sum((code - 64) * 26**at for at, code in enumerate(letters[::-1]))
                check_shape(rows - 1, columns)


def _named(wanted: str, names: tuple[str, ...]) -> str:
    by_number = {str(at): name for at, name in enumerate(names, 1)}
    known = by_number | {folded(name): name for name in names}
    if folded(wanted) not in known:
        raise UserError(
            tr(
                "There is no sheet “{name}”. The sheets are: {known}.",
                name=wanted,
                known=", ".join(names),
            )
        )
    return known[folded(wanted)]


def _first_with_table(sheets: list["CalamineSheet"]) -> "CalamineSheet":
    """Pass over cover sheets and notes, which are one column wide or tiny beside the data."""
    largest = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    least = largest.height * largest.width / 5
    tables = (s for s in sheets if min(s.height, s.width) > 1 and s.height * s.width >= least)
    return next(tables, largest)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return Stored(written(cell)) if isinstance(cell, int | float) else str(cell)
