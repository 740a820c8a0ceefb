import pytest

from tests.ui.campaign.clicks import click, go_to, settle
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.files.campaigns import Kept
from wargame.files.rosters import save_roster
from wargame.ui.battle.screen import BattleScreen
from wargame.ui.replay.screen import ReplayScreen

SQUAD = {"unit": "Tactical Squad", "models": [{"model": "Sergeant"}, {"model": "Space Marine", "count": 4}]}
LEADER = {"unit": "Leader", "models": [{"model": "Leader", "wargear": ["bolt-pistol"]}]}
PATROL = {"name": "Patrol", "faction": "space-marines", "points": 200, "units": [LEADER, SQUAD, SQUAD]}
SMALL = {
    "kill-team": ("squad-orlan", ["battlefield", "pick:hab-block"]),
    "shadow-war": ("squad-caldris", ["missions:agree"]),
    "40k-third": (None, ["plan", "pick:tale-of-war"]),
}


@pytest.mark.parametrize("edition", SMALL)
def test_a_campaign_is_founded_and_two_linked_battles_are_fought(mouse, edition):
    team, terms = SMALL[edition]
    pick = f"pick:{team or save_roster(edition, PATROL)}"
    click(mouse, "campaigns", "new campaign", f"edition:{edition}", *terms)
    click(mouse, "team:0", pick, "team:1", pick, "player:1:recruit", "start")
    screen = go_to(settle(mouse), Fight).screen
    before = screen.sitting.board.dossiers(0)

    assert isinstance(mouse.click("play").screen, BattleScreen)
    assert mouse.play_to_the_result()
    played, seats = mouse.battle, screen.sitting.campaign.pending.seats
    assert not mouse.spot("again")
    assert settle(mouse.click("campaign")).screen is screen
    assert "Battle 1" in mouse.words() and mouse.spot("next")
    go_to(mouse, Lull)
    assert screen.sitting.board.dossiers(0) != before

    go_to(settle(go_to(mouse, Fight).click("resolve")), Lull)
    first, second = Kept.open(screen.sitting.kept.folder).campaign.run.ledger.battles
    assert (first.how, second.how) == ("played", "resolved")
    assert first.winner == dict(enumerate(seats)).get(played.result.winner)

    replay = mouse.click("tab:Battles", "replay:1").screen
    assert isinstance(replay, ReplayScreen) and replay.timeline.rules.title == first.mission
    assert mouse.click("leave").screen is screen
    assert not mouse.click("back", "back").spot("continue").action
