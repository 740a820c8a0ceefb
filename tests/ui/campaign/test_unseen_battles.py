import time

from tests.campaigning import campaign_of, journal, play_battle, until
from tests.mouse import Mouse
from tests.ui.campaign.clicks import campaign, go_to, on_disk, settle
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.files import saves
from wargame.files.campaigns import Kept


def computers():
    return campaign_of("kill-team", "squad-orlan", "squad-orlan", victory="wins", target=2)


def test_a_campaign_of_computers_runs_to_its_winner_and_can_be_cancelled(mouse, monkeypatch):
    monkeypatch.setattr("wargame.ui.campaign.unseen.SLICE", 0)
    kept = Kept.new(computers())
    sitting = mouse.click("campaigns", "open:test").screen.sitting
    while not (sitting.unseen and sitting.unseen.progress.share):
        mouse.screen.update(0)
    mouse.frame()
    go_to(settle(mouse.click("cancel")), Fight)
    assert not kept.battle_path(1).exists() and saves.dumps(sitting.battle) == saves.dumps(sitting.kept.battle())
    go_to(settle(mouse.click("resolve")), Lull)
    assert len(on_disk(mouse).run.ledger.battles) == 1
    settle(mouse.click("run on"))
    ending, battles = on_disk(mouse).ending, campaign(mouse).run.ledger.battles
    assert f"{campaign(mouse).run.name(ending.winner)} wins the campaign" in mouse.words()
    assert all(saves.load(kept.battle_path(number + 1)).result for number in range(len(battles)))


def test_another_process_fights_the_battle_as_the_command_would_and_pause_stops_after_it(monkeypatch):
    started, twin = computers(), computers()
    until(started, Fight)
    Kept.new(started)
    play_battle(twin)
    monkeypatch.delattr("wargame.ui.campaign.unseen.resolve")
    mouse, shares = Mouse(think_in_process=False), [0.0]
    try:
        sitting = mouse.click("campaigns", "open:test").screen.sitting
        while not sitting.unseen:
            mouse.frame()
        mouse.click("pause")
        while not sitting.waits:
            mouse.screen.update(0)
            shares += [sitting.unseen.progress.share] if sitting.unseen else []
            time.sleep(0.005)
    finally:
        mouse.app.close()
    assert journal(sitting.campaign) == journal(twin)
    assert shares == sorted(shares) and shares[-1] < 1
