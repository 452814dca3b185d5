"""The ways in which work ends early without being a fault of the program."""

from collections.abc import Callable
from typing import TypeAlias


class UserError(Exception):
    """Bad input. The text is a translated sentence that names the cause."""


class Cancelled(Exception):
    """The user no longer wants the result."""


# Slow work calls this often with the share done, from 0 to 1. The call may raise Cancelled.
Progress: TypeAlias = Callable[[float], None]


def unwatched(_share: float) -> None:
    """The progress of work that nobody watches or cancels."""


class Damaged(Exception):
    """A document is not as Stepglass writes it. The text names the part at fault, untranslated."""


def require(holds: object, part: str) -> None:
    if not holds:
        raise Damaged(part)


def moderate(*values: float) -> bool:
    """Whether stored numbers are small enough to be squared, which NaN is not."""
    return all(abs(value) <= 1e150 for value in values)
