"""From a text file's bytes to UTF-8 with one kind of line end."""

import re
from itertools import islice

from gui.model.errors import UserError
from gui.model.language import tr

_UNICODE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_LATIN = ["cp1252", "cp1250"]
_OTHER_SCRIPTS = ["cp1251", "gb18030", "cp932", "cp949", "cp1253", *_LATIN]
# In Windows-1258: a vowel with its tone mark, or đ, ư or ă as they stand in Vietnamese words.
_VIETNAMESE = re.compile(
    rb"(?i:[aeoy\xe2\xe3\xea\xf4\xf5\xfd])[\xcc\xd2\xde\xec\xf2]|[iu][\xcc\xd2\xde\xec\xf2][a-z]"
    rb"|\xfd\xf5|[A-Za-z]\xe3[mn]"
)
_ACCENTED = re.compile(rb"(?<![^\n\r,;\t])[^\n\r,;\t\x80-\xff]*[\x80-\xff][^\n\r,;\t]*")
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
    head = data[:_HEAD]
    wide = head.startswith((b"\xff\xfe", b"\xfe\xff")) or head.count(0) * 10 > len(head)
    if not wide and (data.isascii() or _is_utf8(data)):
        return "utf-8"
    if wide:
        return _best_fit(data, _UNICODE)
    # Only cells with accents tell code pages apart, and a table's digits would drown them.
    cells = (cell[0] for cell in islice(_ACCENTED.finditer(data), 2000))
    sample = b" ".join(dict.fromkeys(cells))
    if 3 * len(re.findall(rb"[A-Za-z]", sample)) < 2 * len(re.findall(rb"[\x80-\xff]", sample)):
        return _best_fit(sample, _OTHER_SCRIPTS)
    return "cp1258" if _VIETNAMESE.search(sample) else _best_fit(sample, _LATIN)


def _best_fit(sample: bytes, names: list[str]) -> str:
    """A few column names often fit several encodings equally well. Then the earliest is taken."""
    from charset_normalizer import from_bytes

    fits = [
        (round(match.chaos, 1), names.index(name))
        for match in from_bytes(sample, cp_isolation=names, threshold=1, enable_fallback=False)
        for name in match.could_be_from_charset
        if name in names
    ]
    if not fits:
        raise _binary()
    return names[min(fits)[1]].replace("_", "-")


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
