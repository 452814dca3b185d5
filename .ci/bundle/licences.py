"""The licence of everything that goes into a bundle. One that cannot be found stops the build."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

KEPT = Path(__file__).resolve().with_name("licence-texts")  # for wheels that lack their own
_QT = "pyside6-essentials"
_NAMED = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather(requirements: Iterable[str], folder: Path) -> None:
    for name in _with_dependencies(requirements) | {"pyinstaller"}:  # whose loader is in it
        files = (each for each in metadata.files(name) or () if _NAMED.search(str(each)))
        texts = {"-".join(each.parts[1:]): Path(each.locate()) for each in files}
        texts |= {path.name: path for path in (KEPT / name.replace("shiboken6", _QT)).glob("*")}
        _keep({key: path for key, path in texts.items() if ".py" not in path.suffix}, folder / name)
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    _keep({p.name: p for home in homes for p in home.glob("LICENSE*")}, folder / "python")


def gather_system(libraries: Iterable[str], folder: Path) -> None:
    """Those of the libraries that a Linux bundle takes from Debian or Ubuntu."""
    names = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    found = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True, check=True)
    for package in {line.partition(":")[0] for line in found.stdout.splitlines()}:
        _keep({"copyright": Path("/usr/share/doc", package, "copyright")}, folder / package)
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")


def _with_dependencies(requirements: Iterable[str]) -> set[str]:
    wanted = (each for each in map(Requirement, requirements) if _applies(each))
    names = {str(canonicalize_name(each.name)) for each in wanted}
    return names.union(*(_with_dependencies(metadata.requires(name) or ()) for name in names))


def _applies(requirement: Requirement) -> bool:
    return requirement.marker is None or requirement.marker.evaluate({"extra": ""})


def _keep(texts: dict[str, Path], folder: Path) -> None:
    if not texts:
        sys.exit(f"No licence was found for {folder.name}. Put it in {KEPT / folder.name}.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in texts.items():
        shutil.copyfile(path, folder / name)
