# Builds dist/wargame, which runs without Python, and an archive of it. See docs/building.md.
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_submodules

root, work, dist = (Path(CONF[key]) for key in ("specpath", "workpath", "distpath"))
sys.path.insert(0, str(root))

from shipping import COPYRIGHT, NAME, VERSION, contents, folder, icon, licences

analysis = Analysis(
    [str(root / "shipping" / "launcher.py")],
    pathex=[str(root)],
    datas=contents.data_files(),
    # Editions and computer players are imported by name.
    hiddenimports=collect_submodules("wargame"),
    excludes=contents.UNUSED_MODULES,
)
binaries, datas = contents.needed(analysis.binaries), contents.needed(analysis.datas)
notices = work / licences.FILE
notices.write_text(licences.gathered([*analysis.scripts, *analysis.pure, *binaries, *datas]), "utf-8")
code = PYZ(analysis.pure)


def program(name, **options):
    return EXE(code, analysis.scripts, exclude_binaries=True, name=name, **options)


def windows_details():
    """What Explorer shows under Properties. The module imports on Windows only."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {"ProductName": NAME, "FileDescription": NAME, "LegalCopyright": COPYRIGHT}
    texts |= {"ProductVersion": VERSION, "FileVersion": VERSION}
    # Both say US English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


if sys.platform == "win32":
    (work / "wargame.ico").write_bytes(icon.ico())
    details = {"icon": str(work / "wargame.ico"), "version": windows_details()}
    # A program either has a console or has none, and the two names must differ by more than their case.
    programs = program(NAME, console=False, **details), program("wargame-cli", console=True, **details)
    COLLECT(*programs, binaries, datas, name="wargame")
elif sys.platform == "darwin":
    (work / "wargame.icns").write_bytes(icon.icns())
    BUNDLE(
        COLLECT(program("wargame", console=False), binaries, datas, name="wargame"),
        # The app is often moved away from the folder that it came in.
        [(path.name, str(path), "DATA") for path in (notices, root / "LICENSE")],
        name=f"{NAME}.app",
        icon=str(work / "wargame.icns"),
        bundle_identifier="org.wargame.Wargame",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.strategy-games",
            "NSHumanReadableCopyright": COPYRIGHT,
        },
    )
    folder.hold_only(dist / "wargame", dist / f"{NAME}.app")
else:
    COLLECT(program("wargame"), contents.without_debugging(binaries, work / "stripped"), datas, name="wargame")
    folder.add_desktop_entry(dist / "wargame")

folder.add_licences(dist / "wargame", notices)
print(f"Built {dist / 'wargame'} and {folder.archive(dist / 'wargame')}")
