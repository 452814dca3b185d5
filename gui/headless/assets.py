"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
APP = _PACKAGE / "app.py"
ASSETS = _PACKAGE / "assets"
LESSONS = ASSETS / "lessons"
