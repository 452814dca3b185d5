"""What a caller may say about a file, and what it gets back."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from core.table import Table
from gui.model.errors import UserError

DecimalMark: TypeAlias = Literal[".", ","]
ChosenKind: TypeAlias = Literal["number", "category"]

WHITESPACE = "whitespace"


@dataclass(frozen=True)
class ReadOptions:
    """Corrections to how a file is read. None means "work it out"."""

    sheet: str | None = None  # a name, or a number from 1
    header: bool | None = None
    skip: int | None = None  # lines above the table
    separator: str | None = None  # one character, or WHITESPACE for runs of spaces and tabs
    decimal: DecimalMark | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()  # besides the usual marks
    kinds: tuple[tuple[str, ChosenKind], ...] = ()  # a column's name or number, and its kind


@dataclass(frozen=True)
class Reading:
    """A table and how it was understood. Reading again with `understood` gives the same table."""

    table: Table
    understood: ReadOptions
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class Ambiguous(UserError):
    """The file can be read in two ways. Setting the ReadOptions field `field` settles it."""

    def __init__(
        self, message: str, field: Literal["decimal", "header", "separator"], line: int, value: str
    ) -> None:
        super().__init__(message)
        self.field = field
        self.line = line
        self.value = value
