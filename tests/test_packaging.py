import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    inits = [path for top in ("core", "gui") for path in (ROOT / top).rglob("__init__.py")]
    found = {".".join(("stepglass", *path.parent.relative_to(ROOT).parts)) for path in inits}
    listed = set(settings["tool"]["setuptools"]["packages"])
    assert listed == found | {"stepglass", "stepglass.assets"}


def test_the_lock_file_names_only_the_public_index():
    hosts = set(re.findall(r"\w+://([^/\"]*)", (ROOT / "uv.lock").read_text(encoding="utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
