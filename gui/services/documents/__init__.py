"""Saving and opening `.stepglass` files. docs/documents.md describes the format."""

from .archive import VERSION, open_document, save_document
from .document import Document
from .epsilons import Epsilons

__all__ = ["VERSION", "Document", "Epsilons", "open_document", "save_document"]
