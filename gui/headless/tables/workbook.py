"""Gathering the cells of one sheet of a workbook."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from stepglass.core.data.table import folded
from stepglass.gui.headless.errors import Progress, UserError, unwatched
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.tables.grid import Grid
from stepglass.gui.headless.tables.layout import find_layout
from stepglass.gui.headless.tables.options import ReadOptions
from stepglass.gui.headless.tables.records import Row
from stepglass.gui.headless.tables.sizes import check_bytes, check_shape
from stepglass.gui.headless.tables.spelling import Stored, written

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = b"opendocument"  # Calamine cannot list its merged cells
_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)><[^/]')
_UNSAVED = re.compile(rb'(?<!t="str")><f\b[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def gather_sheet(
    data: bytes, options: ReadOptions, progress: Progress
) -> tuple[Grid, ReadOptions, tuple[str, ...]]:
    """The cells, the options with the sheet filled in, and the names of all the sheets."""
    sheet, names, unsaved = _open(data, options.sheet, progress)
    check_shape(sheet.height - 1, sheet.width)
    merged = [] if options.fill_merged is False else sheet.merged_cell_ranges or []
    above, left = sheet.start or (0, 0)
    repeats = {(row + 2, at - left) for (top, at), (end, _) in merged for row in range(top, end)}
    rows = (row for row in _rows(sheet, repeats) if row.line > (options.skip or 0))
    head = list(islice(rows, above + 1000))
    layout = find_layout(head, options)
    grid = Grid(layout, options)
    grid.merged, grid.unsaved = {at for line, at in repeats if line > layout.top}, unsaved
    grid.add_rows(row for row in head if row.line > layout.top - (layout.header is None))
    grid.add_all(rows, above + sheet.height, lambda share: progress(0.4 + 0.6 * share))
    return grid, replace(options, sheet=sheet.name), names


def sheet_rows(data: bytes) -> list[list[str]]:
    """The cells of the sheet that holds the table, as texts."""
    return [row.cells for row in _rows(_open(data, None, unwatched)[0], set())]


def _rows(sheet: "CalamineSheet", repeats: set[tuple[int, int]]) -> Iterator[Row]:
    """Lines are Excel's row numbers. A line and column in `repeats` takes the cell above it."""
    texts = [""] * sheet.width
    for line, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        texts = [texts[at] if (line, at) in repeats else _text(c) for at, c in enumerate(cells)]
        yield Row(line, texts)


def _open(
    data: bytes, wanted: str | None, progress: Progress
) -> tuple["CalamineSheet", tuple[str, ...], bool]:
    import python_calamine as calamine

    try:
        unsaved = data.startswith(_ZIP) and _scan(data, progress)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        visible = [s.name for s in listed if s.visible == calamine.SheetVisibleEnum.Visible]
        sheets = []
        for name in (visible or names) if wanted is None else [_named(wanted, names)]:
            progress(0.2)
            sheets.append(book.get_sheet_by_name(name, load_merged_cells=_ODS not in data[:100]))
        return _first_with_table(sheets), names, unsaved
    except calamine.PasswordError:
        raise UserError(tr("The workbook has a password. Save a copy without one.")) from None
    except (
        *(calamine.CalamineError, zipfile.BadZipFile, zlib.error),
        *(EOFError, OSError, RuntimeError, ValueError),
    ):
        raise UserError(tr("The file is not a workbook, or it is damaged.")) from None


def _scan(data: bytes, progress: Progress) -> bool:
    """Whether a formula has no saved value. Refuses a sheet that would take too much memory."""
    unsaved = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                rows, letters, chunk = 0, b"", b""
                with archive.open(name) as member:
                    while more := member.read(1_000_000):
                        chunk = chunk[-200:] + more
                        progress(0.1)
                        unsaved = unsaved or (b"<f" in chunk and bool(_UNSAVED.search(chunk)))
                        if cells := _FILLED_CELL.findall(chunk):
                            rows = max(rows, int(cells[-1][1]))
                            letters = max(letters, *{cell[0].rjust(3, b"@") for cell in cells})
                columns = sum((code - 64) * 26**at for at, code in enumerate(letters[::-1]))
                check_shape(rows - 1, columns)  # Calamine holds the whole rectangle
    return unsaved


def _named(wanted: str, names: tuple[str, ...]) -> str:
    by_number = {str(at): name for at, name in enumerate(names, 1)}
    known = by_number | {folded(name): name for name in names}
    if folded(wanted) not in known:
        text = tr("There is no sheet “{name}”. The sheets are: {known}.")
        raise UserError(text.format(name=wanted, known=", ".join(names)))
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
