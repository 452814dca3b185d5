import json
import shlex

import pytest

from stepglass.gui.cli.dispatch import dispatch


@pytest.fixture
def stepglass(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, for its status, output and complaints."""
    monkeypatch.chdir(tmp_path)

    def call(line, *words):
        try:
            status = dispatch([*shlex.split(line), *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def facts(stepglass):
    def call(line, *words):
        status, output, complaints = stepglass(f"run {line} --json", *words)
        assert status == 0, complaints
        return json.loads(output, parse_constant=pytest.fail)

    return call
