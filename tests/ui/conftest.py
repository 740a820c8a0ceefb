import pytest

from tests.mouse import Mouse


@pytest.fixture
def mouse(monkeypatch):
    for module in ("menu", "setup", "battle.screen"):
        monkeypatch.setattr(f"wargame.ui.{module}.fresh_seed", lambda: 7)
    opened = Mouse()
    yield opened
    opened.app.close()


@pytest.fixture
def against_recruit(monkeypatch):
    """Where the opponent is beside the point, the quicker one stands in for the default."""
    for module in ("files.setups", "ui.setup"):
        monkeypatch.setattr(f"wargame.{module}.VETERAN", "recruit")
