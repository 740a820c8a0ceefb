"""What goes into the package beside the code, and what is kept out."""

import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from shipping import ROOT, Entry

UNUSED_MODULES = [
    # Only its fonts are used.
    "pygame_gui",
    # Our dependencies name these, for work that we never ask of them.
    *("hypothesis", "mypy", "pytest", "setuptools", "pkg_resources", "pygments", "yaml"),
    *("tkinter", "curses", "readline", "sqlite3", "ssl", "_ssl", "_hashlib"),
]
_UNUSED_FILES = (
    "freesansbold.ttf",
    # Every Linux desktop has these. Its graphics drivers and the browser that we open could fail beside older copies.
    *("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1", "liblzma.so.5", "libuuid.so.1"),
)


def data_files() -> list[tuple[str, str]]:
    """Each with the folder that it goes to."""
    fonts = Path(str(distribution("pygame_gui").locate_file("pygame_gui/data")))
    faces = [path for weight in ("Regular", "Bold") for path in fonts.glob(f"NotoSans*-{weight}.*")]
    # `--version` reads this. The files beside it hold paths of the machine that builds.
    metadata = next(path for path in distribution("wargame").files or () if path.name == "METADATA")
    return [
        *((str(ROOT / folder), f"wargame/data/{folder}") for folder in ("assets", "scenarios")),
        *((str(face), "pygame_gui/data") for face in faces),
        (str(metadata.locate()), str(metadata.parent)),
    ]


def needed(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if Path(entry[0]).name not in _UNUSED_FILES]


def _has_debugging(library: str) -> bool:
    return b".debug_info" in subprocess.run(["objdump", "-h", library], capture_output=True, check=True).stdout


def without_debugging(binaries: Iterable[Entry], scratch: Path) -> list[Entry]:
    """A Python built from source has some 30 MB of symbols. Wheels' libraries are left alone: `strip` breaks some."""
    scratch.mkdir(exist_ok=True)
    found = []
    for name, source, kind in binaries:
        pythons_own = Path(source).is_relative_to(sys.base_prefix) and "site-packages" not in Path(source).parts
        if pythons_own and _has_debugging(source):
            stripped = str(scratch / Path(name).name)
            subprocess.run(["strip", "--strip-debug", "-o", stripped, source], check=True)
            source = stripped
        found.append((name, source, kind))
    return found
