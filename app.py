"""Starts Stepglass: the window, or one of the commands that docs/command-line.md describes."""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

# A second BLAS thread would fight the window for its core, and change a run's last bits.
for _library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(_library, "1")


def load_package() -> None:
    """Makes this folder the package `stepglass`, whatever it is called, installed or not."""
    spec = spec_from_file_location("stepglass", Path(__file__).resolve().with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules["stepglass"] = package = module_from_spec(spec)
    spec.loader.exec_module(package)


def main() -> int:
    from stepglass.gui.cli.dispatch import dispatch

    return dispatch(sys.argv[1:])


if __name__ == "__main__":
    load_package()
    sys.exit(main())
