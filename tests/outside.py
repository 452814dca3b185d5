"""Programs that are not ours, for an independent look at a file."""

import shutil
import subprocess

import pytest


def outside(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
