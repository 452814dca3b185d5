"""A document as a zip archive: the dataclasses as JSON, and each distinct table once."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import numpy as np

from stepglass.core.data.table import Table
from stepglass.gui.headless.atomic import replacing
from stepglass.gui.headless.documents import members
from stepglass.gui.headless.documents.document import Damaged, Document, require
from stepglass.gui.headless.documents.migrations import from_version_1
from stepglass.gui.headless.documents.stored_tables import read_table, write_table
from stepglass.gui.headless.documents.validation import sensible
from stepglass.gui.headless.errors import Progress, UserError, unwatched
from stepglass.gui.headless.language import tr

VERSION = 2
_INDEX = "document.json"
_UNIX = 3
_DISPOSABLE = b"made by a command line"
# RuntimeError covers a password, an unknown feature of zip, and JSON nested too deeply.
_DAMAGE = (Damaged, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, msgspec.DecodeError)


@dataclass(frozen=True)
class Stamp:
    """What every version begins with."""

    format: Literal["stepglass"]
    version: int


@dataclass(frozen=True)
class Index(Stamp):
    document: Document


def save_document(
    document: Document, path: Path, progress: Progress = unwatched, disposable: bool = False
) -> None:
    """Replace the file whole or not at all. Equal documents give equal bytes.

    A `disposable` document holds nothing that its command line could not make again.
    """
    index, tables = _encoded(sensible(document))
    with (
        replacing(path) as temporary,
        ZipFile(temporary, "w", ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.comment = _DISPOSABLE * disposable
        members.write(archive, _INDEX, index)
        for done, table in enumerate(tables):
            write_table(archive, table, partial(_share, progress, done, len(tables)))
        for member in archive.infolist():
            member.create_system = _UNIX
        members.check_sizes(archive)
        progress(1)


def open_document(path: Path, progress: Progress = unwatched) -> Document:
    """Raises UserError for a file that is missing, damaged, too large or of a newer version."""
    try:
        if not path.is_file():
            raise UserError(tr("There is no file “{path}”.", path=path))
        with ZipFile(path) as archive:
            members.check_sizes(archive)
            index = members.read(archive, _INDEX)
            version = msgspec.json.decode(index, type=Stamp).version
            _check_version(version, path)
            return sensible(_decoded(index, version, archive, progress))
    except OSError as error:
        message = tr("“{path}” cannot be read: {cause}.", path=path, cause=error.strerror)
        raise UserError(message) from error
    except _DAMAGE as error:
        message = tr(
            "“{name}” is damaged, or is not a Stepglass document ({cause}).",
            name=path.name,
            cause=str(error)[:160] or _INDEX,
        )
        raise UserError(message) from error


def is_disposable(path: Path) -> bool:
    """Whether the file was saved as `disposable`, and no window has saved over it since."""
    with suppress(OSError, *_DAMAGE), ZipFile(path) as archive:
        return archive.comment == _DISPOSABLE
    return False


def _check_version(version: int, path: Path) -> None:
    require(version >= 1, "version")
    if version > VERSION:
        raise UserError(
            tr(
                "“{name}” was saved by a newer version of Stepglass. Update Stepglass to open it.",
                name=path.name,
            )
        )


def _encoded(document: Document) -> tuple[bytes, list[Table]]:
    tables: dict[str, Table] = {}

    def plain(value: Table | np.generic) -> object:
        if isinstance(value, Table):
            return tables.setdefault(value.digest, value).digest
        return value.item()

    stamped = Index("stepglass", VERSION, document)
    index = msgspec.json.encode(stamped, enc_hook=plain, order="deterministic")
    # What could not be opened again must never replace a good file.
    msgspec.json.decode(index, type=Index, dec_hook=lambda _, digest: tables[digest])
    return index, list(tables.values())


def _decoded(index: bytes, version: int, archive: ZipFile, progress: Progress) -> Document:
    tables: dict[str, Table] = {}
    count = max(len(archive.infolist()) // 2, 1)

    def table(_: type, digest: object) -> Table:
        if not isinstance(digest, str):
            raise Damaged("table")
        if digest not in tables:
            watch = partial(_share, progress, len(tables), count)
            tables[digest] = read_table(archive, digest, watch)
        return tables[digest]

    if version == 1:
        raw = msgspec.json.decode(index)
        from_version_1(raw, table)
        index = msgspec.json.encode(raw)
    return msgspec.json.decode(index, type=Index, dec_hook=table).document


def _share(progress: Progress, done: int, count: int, share: float) -> None:
    progress((done + share) / count)
