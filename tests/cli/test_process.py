"""The command line as a real process, and how it hands over to the window and to `render`."""

import os
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

APP = Path(__file__).resolve().parents[2] / "app.py"


def stand_in(monkeypatch, name):
    module = Mock()
    monkeypatch.setitem(sys.modules, f"gui.cli.{name}", module)
    return getattr(module, name)


def test_run_loads_no_qt_and_suits_an_ascii_console(tmp_path):
    (tmp_path / "t.csv").write_text("Diện tích,Giá\n100,3\n300,7\n800,17\n", encoding="utf-8")
    line = "run regression --data t.csv --scale none --lr 1 --csv run.csv --script run.py"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", APP, *line.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="ascii",
        check=True,
    )
    assert "numpy" in done.stderr
    assert not re.search("PySide|shiboken|pyqtgraph", done.stderr)
    assert all(text in done.stdout for text in ("Dien tich", "theta", "x10^-6"))


@pytest.mark.skipif(os.name != "posix", reason="other systems report a closed pipe differently")
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, APP, "run", "regression"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_version(stepglass):
    status, output, _ = stepglass("--version")
    assert status == 0
    assert re.fullmatch(r"stepglass \d+\.\d+\.\d+\n", output)


@pytest.mark.parametrize(("line", "file"), [("", None), ("sales.csv", Path("sales.csv"))])
def test_without_a_command_the_window_opens(stepglass, monkeypatch, line, file):
    launch = stand_in(monkeypatch, "launch")
    launch.return_value = 7
    assert stepglass(line)[0] == 7
    launch.assert_called_once_with(file)


def test_render_gets_the_workspace_at_the_end_of_the_run(stepglass, monkeypatch):
    render = stand_in(monkeypatch, "render")
    assert stepglass("render winnow --data hand-example --out a.png --size 800x600")[0] == 0
    workspace, given = render.call_args.args
    assert (workspace.lab, workspace.bench.cursor.step) == ("winnow", 3)
    expected = (Path("a.png"), (800, 600), "en", "light")
    assert (given.out, given.size, given.lang, given.theme) == expected


@pytest.mark.parametrize("options", ["", "--out a.png --size 0x5", "--out a.png --lr 0"])
def test_render_refuses_bad_input_before_it_draws(stepglass, monkeypatch, options):
    render = stand_in(monkeypatch, "render")
    assert stepglass(f"render regression {options}")[0] == 2
    assert not render.called
