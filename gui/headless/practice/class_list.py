"""The names in a class list: a file, or lines that were pasted."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from stepglass.gui.headless.errors import UserError
from stepglass.gui.headless.language import tr
from stepglass.gui.headless.practice.worksheet import check_count
from stepglass.gui.headless.refusals import shortened
from stepglass.gui.headless.reports import legible
from stepglass.gui.headless.small_files import decoded, read_bytes
from stepglass.gui.headless.tables.workbook import is_workbook, sheet_rows

MOST_BYTES = 2_000_000
_LONGEST = 120
_WORD = (
    "(full|first|last|given|family|student|names?|surname|students|id|number"
    "|họ|và|tên|đệm|lót|mssv|mã|số|sinh|viên|sv)"
)
_HEADING = re.compile(rf"{_WORD}([ _&/]*{_WORD})*")


def read_names(path: Path) -> list[str]:
    data = read_bytes(path, MOST_BYTES)
    if is_workbook(data):
        return _names(sheet_rows(data))
    text = decoded(data)
    if path.suffix.lower() != ".csv" or "\t" in text:
        return names_in(text)
    try:
        return _names(
            list(csv.reader(text.splitlines(True), delimiter=";" if ";" in text else ","))
        )
    except csv.Error as error:
        raise UserError(tr("“{path}” cannot be read: {cause}.", path=path, cause=error)) from error


def names_in(text: str) -> list[str]:
    """A name on each line, or cells copied from a spreadsheet."""
    return _names([line.split("\t") for line in text.splitlines()])


def _names(rows: Sequence[Sequence[str]]) -> list[str]:
    """Under a row of headings, only the columns of names and student numbers count."""
    table = [[legible(unicodedata.normalize("NFC", cell)) for cell in row] for row in rows]
    table = [row for row in table if any(row)]
    for top, row in enumerate(table[:8]):
        if wanted := [at for at, cell in enumerate(row) if _HEADING.fullmatch(cell.casefold())]:
            table = [[line[at] for at in wanted if at < len(line)] for line in table[top + 1 :]]
            break
    names = [shortened(" ".join(filter(None, row)), _LONGEST) for row in table if any(row)]
    check_count(len(names))
    return names
