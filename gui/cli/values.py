"""The values that options take, read from their text."""

import math
import re
from argparse import ArgumentTypeError

from core import limits
from gui.model.language import tr
from gui.services.tables import WHITESPACE

_SIDES = (100, 8192)  # of a picture, in pixels
_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": WHITESPACE, WHITESPACE: WHITESPACE}


def number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ArgumentTypeError(tr("“{text}” is not a finite number.", text=text))
    return value


def whole(text: str) -> int:
    """Also 1e6, which is how people write a step limit."""
    value = number(text)
    if not value.is_integer():
        raise ArgumentTypeError(tr("“{text}” is not a whole number.", text=text))
    return int(text) if text.isdecimal() else int(value)


def numbers(text: str) -> tuple[float, ...]:
    return tuple(number(part) for part in text.split(","))


def batch(text: str) -> int | None:
    return None if text == "all" else whole(text)


def rate_change(text: str) -> tuple[int, float]:
    step, colon, rate = text.partition(":")
    if not colon or not 1 <= whole(step) <= limits.STEPS:
        raise ArgumentTypeError(
            tr("“{text}” is not a step from 1 and a rate, such as 50:0.01.", text=text)
        )
    return whole(step), number(rate)


def separator(text: str) -> str:
    if text not in _SEPARATORS and len(text) != 1:
        raise ArgumentTypeError(tr("Give one character, “tab” or “whitespace”."))
    return _SEPARATORS.get(text, text)


def size(text: str) -> tuple[int, int]:
    least, most = _SIDES
    match = re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text)
    if not match or not all(least <= int(side) <= most for side in match.groups()):
        raise ArgumentTypeError(
            tr(
                "Give a size such as 1920x1080, with each side from {least} to {most}.",
                least=least,
                most=most,
            )
        )
    return int(match[1]), int(match[2])
