"""Reading a table from a file or from the clipboard. docs/data.md gives the rules."""

from .options import WHITESPACE, Ambiguous, ChosenKind, DecimalMark, Reading, ReadOptions
from .reader import read_pasted, read_table

__all__ = [
    "WHITESPACE",
    "Ambiguous",
    "ChosenKind",
    "DecimalMark",
    "ReadOptions",
    "Reading",
    "read_pasted",
    "read_table",
]
