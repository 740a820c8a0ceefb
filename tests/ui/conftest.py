import pytest

from tests.mouse import Mouse


@pytest.fixture
def mouse(monkeypatch):
    for module in ("menu", "setup", "battle.screen"):
        monkeypatch.setattr(f"wargame.ui.{module}.fresh_seed", lambda: 7)
    opened = Mouse()
    yield opened
    opened.app.close()
