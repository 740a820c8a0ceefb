"""What becomes of a file that is dropped on the window."""

from functools import partial
from pathlib import Path

from wargame.files.drafts import adopt
from wargame.files.saved_games import looks_like_a_save
from wargame.files.saves import load_or_previous
from wargame.ui.campaign.founding import FoundingScreen
from wargame.ui.campaign.screen import CampaignScreen
from wargame.ui.editor.screen import EditorScreen
from wargame.ui.importing import ImportScreen
from wargame.ui.practice.desk import Desk
from wargame.ui.rosters.shelf import RostersScreen
from wargame.ui.rosters.workbench import Workbench
from wargame.ui.saves.screen import SavesScreen
from wargame.ui.screen import Screen, Window
from wargame.ui.setup import SetupScreen

_LASTING = (SetupScreen, RostersScreen, Workbench, FoundingScreen, CampaignScreen, EditorScreen, Desk)
"""The screens that an import goes back to."""


def open_dropped(window: Window, shown: Screen, path: Path) -> None:
    if looks_like_a_save(path) or (isinstance(shown, SavesScreen) and path.suffix.lower() == ".json"):
        window.show_battle(load_or_previous(path), path)
    elif path.suffix.lower() == ".toml":
        window.edition = adopt(path)
        window.show_rosters()
    elif isinstance(shown, ImportScreen):
        shown.read(path)
    else:
        back = partial(window.show, shown) if isinstance(shown, _LASTING) else window.show_menu
        window.show(ImportScreen(window, path, lambda saved: window.show_rosters() if saved else back()))
