"""Reading a table from a file or from the clipboard. docs/data.md gives the rules."""

from stepglass.gui.headless.tables.options import (
    WHITESPACE,
    Ambiguous,
    ChosenKind,
    Note,
    Reading,
    ReadOptions,
)
from stepglass.gui.headless.tables.reader import read_pasted, read_table

__all__ = [
    "WHITESPACE",
    "Ambiguous",
    "ChosenKind",
    "Note",
    "ReadOptions",
    "Reading",
    "read_pasted",
    "read_table",
]
