"""The two ways in which work ends early without being a fault of the program."""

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
