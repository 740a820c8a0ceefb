import pygame

from tests.campaigning import campaign_of, enter, journal, until
from tests.mouse import Mouse
from tests.ui.campaign.clicks import campaign, go_to, on_disk, open_new, open_saved, settle
from wargame.ai.campaigns import resolve
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.files import saves
from wargame.files.campaigns import Kept
from wargame.files.settings import Speed

TEAMS = "squad-orlan", "squad-orlan"


def reopened(mouse):
    mouse.app.close()
    return settle(Mouse().click("campaigns", "open:test"))


def before_a_battle():
    started = campaign_of("kill-team", *TEAMS, players=["human"])
    until(started, Fight)
    return Kept.new(started)


def test_a_battle_is_resumed_after_quitting_and_its_rest_resolved(mouse):
    go_to(open_new(mouse, "kill-team", *TEAMS), Fight).click("play")
    for _ in range(3):
        mouse.give(mouse.wait().decision.default)
    left = saves.dumps(mouse.wait().battle)
    mouse = reopened(mouse)
    assert "Resume the battle" in mouse.words()
    assert saves.dumps(mouse.click("play").battle) == left
    steps = [step.text for step in mouse.battle.controller.history]
    mouse.key(pygame.K_ESCAPE).click("campaign")
    record = saves.load(settle(mouse.click("resolve")).screen.sitting.kept.battle_path(1))
    assert record.result and [step.text for step in record.controller.history[: len(steps)]] == steps


def test_a_finished_battle_is_reported_on_opening(mouse):
    kept = before_a_battle()
    battle, seats = kept.battle(), kept.campaign.pending.seats
    list(resolve(battle))
    saves.save(battle, kept.battle_path())
    assert not mouse.click("campaigns", "open:test").spot("play")
    (fought,) = on_disk(settle(mouse)).run.ledger.battles
    assert (fought.winner, fought.how) == (dict(enumerate(seats)).get(battle.result.winner), "played")


def test_a_damaged_battle_is_put_away_and_started_afresh(mouse):
    kept = before_a_battle()
    kept.battle_path().write_text("{")
    assert "battle-001.json" in go_to(settle(mouse.click("campaigns", "open:test")), Fight).words()
    assert settle(mouse.click("start afresh")).spot("play").action
    assert (kept.folder / "_old" / "battle-001.json").read_text() == "{"


def test_the_walk_goes_on_where_it_was_left(mouse):
    started = campaign_of("kill-team", *TEAMS, players=["human"])
    enter(started, 1, {f"{seat}.{number}.fate": 2 for seat in (0, 1) for number in (1, 2, 3)})
    open_saved(mouse, started)
    shown = [line for entry in mouse.screen.panel.page for line in entry.lines]
    written = journal(campaign(mouse.click("next")))
    mouse = reopened(mouse)
    while mouse.spot("next"):
        shown += [line for entry in mouse.screen.panel.page for line in entry.lines]
        mouse.click("next")
    assert "\n".join(line.text for line in shown) == written == journal(campaign(mouse))
    assert {line.sides for line in shown if line.dice} == {6, 10}
    assert not reopened(mouse).spot("next")


def test_dice_tumble_before_their_result_is_told():
    started = campaign_of("kill-team", *TEAMS, players=["human"])
    until(started, Fight)
    kept = Kept.new(started)
    kept.seen = len(journal(started).split("\n"))
    enter(started, 1, {"0.1.fate": 2})
    kept.save()
    mouse = settle(Mouse(speed=Speed.SLOW).click("campaigns", "open:test"))
    told = mouse.screen.panel.page[-1].lines[-1].text[:24]
    assert mouse.screen.restless and told not in mouse.words()
    assert told in mouse.click("next").words()


def test_next_scrolls_through_a_persons_long_page_before_it_goes_on(mouse):
    started = campaign_of("kill-team", "gorfangs-mob", "squad-orlan", players=["human"])
    fight = until(started, Fight)
    enter(started, 1, {each.key: 2 for each in fight.blanks if each.key.startswith("0.") and each.words})
    open_saved(mouse, started)
    while sum(line.sides == 10 for line in mouse.screen.panel.page[-1].lines) < 12:
        mouse.click("next")
    panel = mouse.screen.panel
    assert mouse.click("next").screen.panel is panel
    assert mouse.click("next").screen.panel is not panel


def test_a_save_that_fails_is_told_once_and_play_goes_on(mouse, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    open_new(mouse, "kill-team", *TEAMS)
    with monkeypatch.context() as patched:
        patched.setattr("os.fsync", full)
        assert "No space left" in mouse.click("begin").app.message
        go_to(settle(mouse.click("close")), Fight)
        assert "Not saved" in mouse.words() and isinstance(on_disk(mouse).pending, Lull)
        assert mouse.click("back").spot("leave anyway")
    assert isinstance(settle(mouse.click("close", "back", "open:test")).screen.sitting.campaign.pending, Fight)
