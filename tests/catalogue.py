"""Brings the Vietnamese catalogue up to date with the source: python -m tests.catalogue"""

import ast
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "core", ROOT / "gui"
PO = ROOT / "assets" / "locale" / "vi" / "LC_MESSAGES" / "stepglass.po"
MO = PO.with_suffix(".mo")
QT_TEXTS = PO.parents[1] / "qt.ts"
# The places, from 1, of the arguments that are texts.
KEYWORDS = {"tr": (1,), "mark": (1,), "tr_n": (1, 2)}


class Vietnamese(Catalog):
    """Its header has no dates and no versions, so the files change only when a text does."""

    mime_headers = (
        ("Language", "vi"),
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Plural-Forms", "nplurals=1; plural=0;"),
    )

    def __init__(self):
        about = "# Stepglass in Vietnamese. The translation is model-written."
        super().__init__("vi", header_comment=about, fuzzy=False)


def calls(source):
    """Each call of tr, mark or tr_n: its line, its name, and the arguments that are texts."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in KEYWORDS:
            yield node.lineno, name, node.args[: len(KEYWORDS[name])]


def _literals(file, keywords, comment_tags, options):
    """Babel's own reader of Python misses a call inside an f-string."""
    for line, name, texts in sorted(calls(file.read()), key=lambda call: call[0]):
        if all(isinstance(text, ast.Constant) for text in texts):
            yield line, name, tuple(text.value for text in texts), []


def extracted():
    """The texts of the source, with the files that they are in, and no translations."""
    catalogue = Vietnamese()
    for source in SOURCES:
        found = extract_from_dir(source, [("**.py", _literals)], keywords=KEYWORDS)
        for path, _, text, _, _ in found:
            catalogue.add(text, locations=[(f"{source.name}/{Path(path).as_posix()}", None)])
    return catalogue


def stored():
    with PO.open("rb") as file:
        return read_po(file)


def messages(catalogue):
    return [message for message in catalogue if message.id]


def forms(text):
    """A text that depends on a count has several."""
    return (text,) if isinstance(text, str) else tuple(text)


def updated():
    """The texts of the source, each with its stored translation. No others are kept."""
    catalogue, known = extracted(), stored()
    for message in messages(catalogue):
        old = known.get(message.id)
        text = forms(old.string)[0] if old else ""
        message.string = (text,) if message.pluralizable else text
        message.flags = old.flags & {"fuzzy"} if old else set()
        message.user_comments = old.user_comments if old else []
    return catalogue


def untranslated(catalogue):
    return [forms(m.id)[0] for m in messages(catalogue) if m.fuzzy or not all(forms(m.string))]


def compiled(catalogue):
    file = BytesIO()
    write_mo(file, catalogue)
    return file.getvalue()


def save(catalogue):
    file = BytesIO()
    write_po(file, catalogue, width=None, include_lineno=False)
    PO.write_bytes(file.getvalue().rstrip() + b"\n")
    MO.write_bytes(compiled(catalogue))


def main():
    catalogue = updated()
    save(catalogue)
    lrelease = Path(sys.executable).with_name("pyside6-lrelease")
    subprocess.run([lrelease, "-silent", QT_TEXTS], check=True)
    missing = untranslated(catalogue)
    print(*missing, f"{len(catalogue)} texts, {len(missing)} untranslated.", sep="\n")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
