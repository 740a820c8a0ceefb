import pygame

from tests.campaigning import campaign_of, enter, journal, until
from tests.ui.campaign.clicks import campaign, click, go_to, on_disk, open_new, open_saved, settle, step, type_in
from wargame.editions.campaign.ledger import Entry, Line
from wargame.editions.campaign.questions import Choice, Fight, Refit, Selection
from wargame.files.drafts import saved_rosters
from wargame.ui.campaign.news import first_page

PATROLS = "space-marines-500", "orks-500"


def test_a_choice_is_made_on_the_map(mouse):
    question = campaign(go_to(open_new(mouse, "40k-third", *PATROLS, plan="sable-marches"), Choice)).pending
    other = next(each for each in question.options if each.id != question.default and not each.why_not)
    assert "Suggested" in mouse.words()
    assert f"Confirm: {other.label}" in mouse.click(f"site:{other.site}").words()
    saved = on_disk(mouse.key(pygame.K_RETURN))
    assert saved.course.atlas(saved.run).sites[other.site].holder == 0


def test_a_selection_starts_from_the_default_and_shows_its_faults(mouse):
    started = campaign_of("40k-third", *PATROLS, players=["human"], plan="tale-of-war")
    while (question := until(started, Selection)).seat != 0:
        started.answer(question.default)
    go_to(open_saved(mouse, started), Selection)
    assert question.summary(question.default) in mouse.words()
    assert question.faults([])[0] in mouse.click("pick nobody").words() and not mouse.spot("confirm").action
    spare = next(n for n in question.default if not question.faults([k for k in question.default if k != n]))
    name = question.candidates[spare].name
    assert name not in go_to(settle(click(mouse, "suggest", f"dossier:{spare}", "confirm")), Fight).words()
    assert question.candidates[0].name in mouse.words()


def test_a_refit_is_made_on_the_builders_panels_and_writes_no_roster(mouse):
    go_to(open_new(mouse, "kill-team", "squad-orlan", "squad-aquil"), Refit)
    shop = click(mouse, "refit", "row:0", "remove").screen
    assert not mouse.spot("done").action and mouse.words().count(shop.bench.faults[0].text) >= 1
    assert len(click(mouse, "suggest").screen.bench.rows) == 5
    assert len(click(mouse, "undo").screen.bench.rows) == 4
    click(mouse, "undo", "row:4", "remove", "back", "refit", "row:1")
    go_to(settle(type_in(mouse, "name", "Renamed").click("done")), Fight)
    assert "4 models" in journal(on_disk(mouse)) and "Renamed" in mouse.words() and "Tancred" not in mouse.words()
    assert not saved_rosters("kill-team")


def test_a_veteran_that_the_rules_keep_cannot_be_removed(mouse):
    started = campaign_of("shadow-war", players=["human"])
    enter(started, 0)
    while (question := until(started, Refit)).seat != 0:
        started.answer(question.default)
    click(go_to(open_saved(mouse, started), Refit), "refit", "row:0")
    assert not mouse.spot("remove").action and mouse.spot("remove").tip


def test_a_curtain_keeps_each_persons_pick_secret(mouse):
    open_new(mouse, "kill-team", "squad-orlan", "squad-aquil", players=["human", "human"])
    while not mouse.spot("hand over"):
        step(mouse)
    assert [spot.id for spot in mouse.app.canvas.hotspots] == ["hand over"]
    type_in(click(mouse, "hand over", "refit", "row:1"), "name", "Sealed").click("done")
    assert [spot.id for spot in settle(mouse).app.canvas.hotspots] == ["hand over"]
    mouse.click("hand over")
    for clicks in (["tab:Journal"], ["tab:Forces", "force:0"], ["force:1"], ["refit"]):
        assert "Sealed" not in mouse.click(*clicks).words()
    assert "Sealed" in go_to(settle(mouse.click("suggest", "done")), Fight).words()


def test_a_real_tables_result_is_entered_on_the_form(mouse):
    fight = campaign(go_to(open_new(mouse, "kill-team", "squad-orlan", "squad-aquil"), Fight)).pending
    assert "Tancred" in mouse.words() and mouse.screen.panel.briefing.text[:20] in mouse.click("enter").words()
    assert not mouse.spot("record").action
    click(
        mouse, f"winner:{fight.seats.index(1)}", "blank:0.1.fate", "word:2", "blank:0.2.tactic", "blank:1.0.kills:more"
    )
    type_in(mouse, "blank:0.0.kills", "3")
    facts = {key: value for key, value in mouse.screen.panel.form.facts.items() if value}
    assert facts == {"0.1.fate": 2, "0.2.tactic": 1, "1.0.kills": 1, "0.0.kills": 3}
    saved = on_disk(settle(mouse.click("record")))
    assert [(each.winner, each.how) for each in saved.run.ledger.battles] == [(1, "entered")]
    assert "Berric: Casualty roll" in journal(saved)
    assert not mouse.click("tab:Battles").spot("replay:1").action


def test_the_form_is_refused_with_the_editions_doubt(mouse):
    fight = campaign(go_to(open_new(mouse, "kill-team", "squad-orlan", "squad-aquil"), Fight)).pending
    fight.doubt = lambda outcome: "Somebody has to win." * (outcome.winner is None)
    assert "Somebody has to win." in mouse.click("enter", "winner:None").words() and not mouse.spot("record").action
    assert mouse.click("winner:0").spot("record").action


def test_a_page_of_the_walk_ends_at_a_persons_roll_but_not_at_the_computers():
    own, other = (Entry(title="Injury", seat=seat, lines=[Line(text="Roll", dice=(3,))] * 3) for seat in (0, 1))
    assert first_page([own, own, other], [0]) == [own]
    assert first_page([other] * 9 + [own], [0]) == [other] * 9
    assert first_page([other, own, other], [0]) == [other, own]
