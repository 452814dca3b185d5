"""From a text file's bytes to UTF-8 with one kind of line end."""

import re
from itertools import islice

from gui.model.errors import UserError
from gui.model.language import tr

# Unicode and the Windows code pages. Of equally good readings, the earliest is taken.
_ENCODINGS = (
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1258", "cp1250"),
    *("cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "cp950"),
)
_HEAD = 65_536
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1e]")


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding it was in."""
    encoding = encoding or _encoding_of(data)
    try:
        if encoding != "utf-8" or not data.isascii():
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
    wide = data[:_HEAD].count(0) * 10 > len(data[:_HEAD])
    if not wide and (data.isascii() or _is_utf8(data)):
        return "utf-8"
    from charset_normalizer import from_bytes

    # Only words with accents tell code pages apart, and in a table digits would drown them.
    accented = re.finditer(rb"(?<![^\n\r,;\t])[^\n\r,;\t\x80-\xff]*[\x80-\xff][^\n\r,;\t]*", data)
    if not wide and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = b" ".join(dict.fromkeys(cell[0] for cell in islice(accented, 2000)))
    best = from_bytes(data, cp_isolation=list(_ENCODINGS)).best()
    if best is None:
        raise _binary()
    return best.encoding.replace("_", "-")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _binary() -> UserError:
    return UserError(
        tr("The file is binary, or text in an unknown encoding. Save it as CSV (UTF-8) or xlsx.")
    )
