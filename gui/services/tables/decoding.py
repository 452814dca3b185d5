"""From a text file's bytes to UTF-8 with one kind of line end."""

import math
import re

from gui.model.errors import UserError
from gui.model.language import tr

# A few column names cannot tell Latin code pages apart. The Vietnamese one also has the letters of
# French, German and Spanish in the places where the Western one has them.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1258", "cp1251"]
_HEAD = 65_536
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding it was in."""
    # ASCII is UTF-8 already, and decoding a big file would hold up the window.
    plain = data.isascii() and b"\0" not in data[:_HEAD]
    encoding = encoding or ("utf-8" if plain else _encoding_of(data))
    try:
        if encoding != "utf-8" or not plain:
            data = data.decode(encoding).lstrip("\ufeff").encode()
    except LookupError:
        raise UserError(tr("There is no encoding called “{name}”.", name=encoding)) from None
    except ValueError:
        raise UserError(tr("The file is not text in the encoding {name}.", name=encoding)) from None
    head = data[:_HEAD]
    if len(_CONTROL.findall(head)) * 20 > len(head) or head.startswith(b"%PDF-"):
        raise _binary()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.replace(b"\0", b"").removesuffix(b"\x1a"), encoding


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Best first; but bytes that make UTF-8 letters are UTF-8, however odd a header of signs reads.
    match = max(matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage, default=None)
    if match is None:
        raise _binary()
    return match.encoding.replace("_", "-")


def _binary() -> UserError:
    return UserError(
        tr("The file is binary, or text in an unknown encoding. Save it as CSV (UTF-8) or xlsx.")
    )
