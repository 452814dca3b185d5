"""Refusals for tables past the limits."""

from core import limits
from gui.model import numbers
from gui.model.errors import UserError
from gui.model.language import tr


def check_bytes(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise UserError(
            tr(
                "The file holds {size} MB. The limit is {limit} MB.",
                size=numbers.count(-(-size // 10**6)),
                limit=numbers.count(limits.FILE_BYTES / 10**6),
            )
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > limits.ROWS:
        raise UserError(
            tr(
                "The table has {rows} rows. The limit is {limit}.",
                rows=numbers.count(rows),
                limit=numbers.count(limits.ROWS),
            )
        )
    if columns > limits.COLUMNS:
        raise UserError(
            tr(
                "The table has {columns} columns. The limit is {limit} features and a target.",
                columns=numbers.count(columns),
                limit=numbers.count(limits.WINNOW_FEATURES),
            )
        )
    if rows * columns > limits.CELLS:
        raise UserError(
            tr(
                "The table has {rows} rows of {columns} columns. The limit is {limit} cells.",
                rows=numbers.count(rows),
                columns=numbers.count(columns),
                limit=numbers.count(limits.CELLS),
            )
        )
