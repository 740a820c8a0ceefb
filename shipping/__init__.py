"""What `build.spec` needs to make the desktop packages, and the trials that they and the wheel must pass."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAME = "Wargame"
VERSION: str = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
COPYRIGHT = "Copyright (c) the Wargame contributors"

Entry = tuple[str, str, str]
"""How PyInstaller lists a file: its name in the package, where it comes from, and its kind."""
