"""Stepglass: watch, rewind and question every step of gradient descent and Winnow."""

import os
import sys
from pathlib import Path


def main() -> int:
    # Installed, this file is `stepglass.app`, and `gui` and `core` are found beside it.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    # A second BLAS thread would fight the window for its core, and change a run's last bits.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gui.cli.dispatch import dispatch

    return dispatch(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
