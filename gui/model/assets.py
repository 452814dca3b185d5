"""Where the bundled files are."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parents[2] / "assets"
LESSONS = ASSETS / "lessons"
