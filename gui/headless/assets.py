"""Where this copy of the package is, with its bundled files."""

import sys
from collections.abc import Callable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
ASSETS = _PACKAGE / "assets"
LESSONS = ASSETS / "lessons"


def command_for(function: Callable[[], object]) -> list[str]:
    """The command that calls one of the package's functions in a new process, installed or not."""
    load = "import runpy, sys; runpy.run_path(sys.argv[1])['load_package']()"
    call = f"from {function.__module__} import {function.__name__} as call; call()"
    return [sys.executable, "-P", "-c", f"{load}; {call}", str(_PACKAGE / "app.py")]
