"""Plays a fault's report again: `python -m tests.reproduce REPORT`. If the fault is still there, it is raised."""

import json
import sys
from pathlib import Path

from wargame.files import saves
from wargame.files.documents import without_header


def reproduce(path):
    """A fault of the rules comes back with the report's answer. For one of the window, the battle is shown."""
    report = json.loads(Path(path).read_text("utf-8"))
    if "save" not in report:
        sys.exit(f"It was in no battle. The command was: wargame {' '.join(report['command'])}")
    battle = saves.restore(without_header(report["save"], "save"))
    if "answer" in report:
        battle.answer(report["answer"])
        return
    import pygame

    from tests.mouse import Mouse
    from wargame.files.settings import Settings
    from wargame.schema import parse

    mouse = Mouse(tuple(report["size"]))
    try:
        mouse.app.settings = parse(Settings, report["settings"])
        mouse.app.show_battle(battle)
        mouse.frame()
        for kind, details in report["input"]:
            mouse.frame(pygame.Event(kind, details))
    finally:
        mouse.app.close()


if __name__ == "__main__":
    reproduce(sys.argv[1])
    print("It did not fail.")
