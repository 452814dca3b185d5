"""Printing that survives a console without Unicode and a reader that stops listening."""

import codecs
import io
import os
import re
import sys
import unicodedata

from gui.model.errors import UserError
from gui.model.language import tr

_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SPELLINGS = str.maketrans(
    {"θ": "theta", "η": "eta", "ε": "epsilon", "ρ": "rho", "≤": "<=", "≥": ">=", "∞": "inf"}
    | dict(zip("−–×“”’đĐ", '--x""\'dD', strict=True))
)


def prepare() -> None:
    codecs.register_error("spelled", _spelled)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelled")


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python flushes again as it exits, and would report the same error with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            message = tr("The output cannot be written: {cause}.", cause=error.strerror)
            raise UserError(message) from error


def complain(text: str) -> None:
    print(f"stepglass: {text}", file=sys.stderr)


def _spelled(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII for what the console cannot show, so that −2×10⁻⁵ is still a number."""
    assert isinstance(error, UnicodeEncodeError)
    text = _POWER.sub(r"^\g<0>", error.object[error.start : error.end])
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    plain = "".join(letters).translate(_SPELLINGS)
    return plain.encode("ascii", "backslashreplace").decode(), error.end
