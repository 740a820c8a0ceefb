import pytest


@pytest.fixture(autouse=True)
def seeded_and_quick(monkeypatch):
    """The recruit stands in for a person whose battle is resolved."""
    monkeypatch.setattr("wargame.ui.campaign.founding.fresh_seed", lambda: 7)
    monkeypatch.setattr("wargame.ai.campaigns.VETERAN", "recruit")
