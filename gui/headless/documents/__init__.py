"""Saving and opening `.stepglass` files. docs/documents.md describes the format."""

from stepglass.gui.headless.documents.archive import (
    VERSION,
    is_disposable,
    open_document,
    save_document,
)
from stepglass.gui.headless.documents.document import Document

__all__ = ["VERSION", "Document", "is_disposable", "open_document", "save_document"]
