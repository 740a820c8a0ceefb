# Builds a folder that runs without Python: `uv run --group package pyinstaller build.spec`.
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

analysis = Analysis(
    ["wargame/__main__.py"],
    pathex=["."],
    datas=[
        ("assets", "wargame/data/assets"),
        ("scenarios", "wargame/data/scenarios"),
        *collect_data_files("pygame_gui", includes=["data/NotoSans*-Regular.*", "data/NotoSans*-Bold.*"]),
        *copy_metadata("wargame"),
    ],
    # Editions are imported by name, and the fonts are found through their package.
    hiddenimports=[*collect_submodules("wargame"), "pygame_gui"],
    excludes=["tkinter", "mypy", "hypothesis", "pytest"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="wargame")
COLLECT(program, analysis.binaries, analysis.datas, name="wargame")
