"""Saving and opening `.stepglass` files. docs/documents.md describes the format."""

from .archive import VERSION, is_disposable, open_document, save_document
from .document import Document

__all__ = ["VERSION", "Document", "is_disposable", "open_document", "save_document"]
