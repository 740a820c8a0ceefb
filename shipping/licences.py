"""Gathers the licences of whatever is really in the package."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from shipping import NAME, ROOT, Entry

FILE = "THIRD-PARTY-LICENCES.txt"
NOT_FOUND = "No licence text was found when this package was built."
_LICENCE = re.compile(r"(.*[-_.])?(licen[cs]e|copying|notice|lgpl)s?([-_.].*)?(?<!\.py)(?<!\.pyc)", re.IGNORECASE)
_NOTICES = ROOT / "shipping" / "notices"
"""pygame-ce's wheels hold native libraries without their licences, so those are kept here, by the library's name."""
_SHARED_NOTICES = {
    "brotli": ("brotlicommon", "brotlidec"),
    "lgpl": ("asound", "fluidsynth", "mpg", "sndfile"),
    "ogg": ("vorbis", "vorbisenc", "vorbisfile"),
    "sdlttf": ("harfbuzz",),
    "webp": ("sharpyuv", "webpdemux"),
}


def _read(paths: Iterable[Path]) -> str:
    return "\n\n".join(path.read_text("utf-8", "replace").strip() for path in paths if path.is_file())


def _of_distribution(package: Distribution) -> str:
    return _read(Path(file.locate()) for file in sorted(package.files or ()) if _LICENCE.fullmatch(file.name))


def _of_python() -> str:
    """On Windows the text also covers the libraries that come with Python."""
    return _read(Path(folder) / "LICENSE.txt" for folder in (sysconfig.get_path("stdlib"), sys.base_prefix))


def notice_for(library: str) -> str:
    """By the letters of its name: `libSDL2_ttf-2-284e37d6.0.so` and `SDL2_ttf.dll` are both `sdlttf`."""
    name = re.sub(r"^lib|[\d_]", "", re.split(r"[-.]", library.lower())[0])
    name = next((notice for notice, sharers in _SHARED_NOTICES.items() if name in sharers), name)
    return _read([_NOTICES / f"{name}.txt"])


def _of_system(library: Path) -> str:
    """Debian and its kin say which package a file belongs to."""
    if not shutil.which("dpkg-query"):
        return ""
    # /lib and /usr/lib are one folder, and a package may know it by either name.
    pattern = "*" + str(library).removeprefix("/usr")
    asked = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True)
    return _read([Path("/usr/share/doc") / asked.stdout.partition(":")[0] / "copyright"])


def gathered(entries: Iterable[Entry]) -> str:
    """Things that have the same text share a section."""
    owners = {Path(file.locate()).resolve(): package for package in distributions() for file in package.files or ()}
    packages: set[Distribution] = set()
    covered: defaultdict[str, set[str]] = defaultdict(set)
    for _, source, kind in entries:
        path = Path(source).resolve()
        if package := owners.get(path):
            packages.add(package)
        if kind != "BINARY":
            continue
        if package and package.name == "pygame-ce":
            covered[notice_for(path.name)].add(path.name)
        elif not package and ((text := _of_system(path)) or not path.is_relative_to(Path(sys.base_prefix).resolve())):
            covered[text].add(path.name)
    covered[_of_python()].add(f"Python {platform.python_version()}")
    for package in packages:
        if package.name != "wargame":
            covered[_of_distribution(package)].add(f"{package.name} {package.version}")
    if "" in covered:
        print(f"WARNING: no licence text for {', '.join(sorted(covered['']))}", file=sys.stderr)
    sections = sorted((", ".join(sorted(names)).lower(), text or NOT_FOUND) for text, names in covered.items())
    opening = (
        f"{NAME} includes the work below. A package's section also covers the fonts and libraries that come with it.\n"
        "It is based in part on the work of the FreeType Team and of the Independent JPEG Group.\n\n"
    )
    listed = "".join(f"- {title}\n" for title, _ in sections)
    return opening + listed + "".join(f"\n\n{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}\n" for title, text in sections)
