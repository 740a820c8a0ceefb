"""Finishes the folder that PyInstaller has made, and packs it."""

import platform
import shutil
import sys
import tarfile
from pathlib import Path

from shipping import ROOT, VERSION, icon

_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def hold_only(folder: Path, app: Path) -> None:
    """A macOS app has its own copy of all that was in the folder."""
    shutil.rmtree(folder)
    folder.mkdir()
    app.rename(folder / app.name)


def add_desktop_entry(folder: Path) -> None:
    (folder / "wargame.png").write_bytes(icon.png(256))
    for name, mode in (("wargame.desktop", 0o644), ("add-to-menu", 0o755)):
        shutil.copyfile(ROOT / "shipping" / "linux" / name, folder / name).chmod(mode)


def add_licences(folder: Path, third_party: Path) -> None:
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copyfile(third_party, folder / third_party.name)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def archive(folder: Path) -> Path:
    """A zip would lose the links and the modes that Linux and macOS need."""
    name = f"wargame-{VERSION}-{_SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(folder.parent / name), "zip", folder.parent, folder.name))
    path = folder.parent / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as packed:
        packed.add(folder, folder.name, filter=_anonymous)
    return path
