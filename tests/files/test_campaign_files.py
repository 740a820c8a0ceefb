import json
import shutil
from pathlib import Path

import pytest

from tests.campaigning import campaign_of, until
from wargame.ai.campaigns import resolve
from wargame.editions.campaign.questions import Fight
from wargame.errors import DataError
from wargame.files import saves
from wargame.files.campaigns import FILE, Kept, dumps, saved_campaigns
from wargame.files.charters import Entering, charter, founded
from wargame.files.checking import check
from wargame.files.folders import installed

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("WARGAME_HOME", str(tmp_path))
    campaign = campaign_of("kill-team", "harlequins", "grey-knights")
    until(campaign, Fight)
    return Kept.new(campaign)


def test_a_battle_goes_on_from_where_it_was_left_and_ends_the_same(kept):
    whole, half = kept.battle(), kept.battle()
    list(resolve(whole))
    next(turn for turn in resolve(half) if turn == 2)
    saves.save(half, kept.battle_path())
    again = Kept.open(kept.folder)
    resumed = again.battle()
    assert resumed.state.round == 2
    list(resolve(resumed))
    assert again.campaign.pending.outcome_of(resumed, "played") == kept.campaign.pending.outcome_of(whole, "played")


def test_another_battle_in_its_place_is_refused_by_name(kept):
    shutil.copy(SAMPLES / "save-1.json", kept.battle_path())
    with pytest.raises(DataError, match=r"battle-001\.json: it is not this campaign's"):
        kept.battle()


def test_two_campaigns_of_one_name_keep_apart_and_a_broken_one_is_listed_with_its_cause(kept):
    twin = Kept.new(kept.campaign)
    (twin.folder / FILE).write_text(dumps(kept.campaign)[:500])
    listed = {each.folder: each for each in saved_campaigns()}
    assert listed[kept.folder].charter.name == "Test" and not listed[kept.folder].fault
    assert str(twin.folder) in listed[twin.folder].fault and "JSON" in listed[twin.folder].fault


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(version=2), "newer release"),
        (lambda data: data["charter"].update(edition="chess"), "chess"),
        (lambda data: data["ledger"].update(agenda=[["dance", []]]), "dance"),
        (lambda data: data["ledger"].update(dice_rolled=-1), "dice_rolled"),
        (lambda data: data["entrants"].pop(), "damaged"),
    ],
)
def test_damage_is_named_by_opening_and_by_check(kept, damage, cause):
    path = kept.folder / FILE
    assert not check(path).faults
    data = json.loads(path.read_text("utf-8"))
    damage(data)
    path.write_text(json.dumps(data))
    with pytest.raises(DataError, match=cause) as refusal:
        Kept.open(kept.folder)
    assert str(path) in str(refusal.value)
    assert any(cause in fault.place + fault.message for fault in check(path).faults)


def test_a_campaign_outlives_its_roster_and_battlefield(tmp_path):
    roster, table = tmp_path / "mine.toml", tmp_path / "yard.toml"
    shutil.copy(next((installed("scenarios") / "shadow-war" / "teams").glob("*.toml")), roster)
    shutil.copy(installed("scenarios") / "shadow-war" / "battlefields" / "gantry-yard.toml", table)
    agreed = charter("shadow-war", "Mine", 1, battlefield=str(table))
    kept = Kept(founded(agreed, [Entering(str(roster), "human"), Entering("orks", "recruit")]), tmp_path / "mine")
    assert until(kept.campaign, Fight).rules.setup.battlefield.name == "Gantry Yard"
    kept.save()
    roster.unlink()
    table.unlink()
    assert Kept.open(kept.folder).battle().rules.side_names == kept.battle().rules.side_names


@pytest.mark.parametrize(
    ("folder", "asked", "wins", "measures", "records"),
    [
        ("", "The mission", [1, 3], {"Intelligence": 6, "Materiel": 6, "Morale": 8, "Territory": 6}, 7),
        ("shadow-war", "Painful Recovery", [3, 1], {"Caches": 6, "Points": 1698}, 6),
        ("40k-third", "Beyond the call of duty", [1, 3], {"Territories": 5, "Experience": 5489, "Honours": 2}, 8),
    ],
)
def test_the_samples_open_whole_and_go_on(folder, asked, wins, measures, records):
    kept = Kept.open(SAMPLES / folder / "campaign-1.json")
    run, course = kept.campaign.run, kept.campaign.course
    assert (run.name(0), kept.seen, kept.campaign.pending.title) == ('<b>Ørk & "Söns"</b>', 3, asked)
    assert [run.wins(0), run.wins(1)] == wins and len(course.dossiers(run, 0)) == records
    assert measures.items() <= course.measures(run, 0).items()
    assert until(kept.campaign, Fight).title.startswith("Battle 5")


def test_the_sample_plan_opens_whole():
    plan = charter("40k-third", "Test", 1, plan=str(SAMPLES / "40k-third" / "plan-1.toml")).plan
    assert (plan["name"], len(plan["battles"])) == ("The Foundry War", 8)


def test_two_copies_that_play_one_campaign_each_keep_their_own(kept):
    copies = [Kept.open(kept.folder), Kept.open(kept.folder)]
    battles = [each.battle() for each in copies]
    for each, battle, last in zip(copies, battles, (1, 2), strict=True):
        next(turn for turn in resolve(battle) if turn == last)
        each.battle_file.store(saves.dumps(battle))
        each.seen = last
        each.save()
    assert copies[0].folder == kept.folder and not copies[0].notice
    assert str(copies[1].folder) in copies[1].notice and len(saved_campaigns()) == 2
    again = [Kept.open(each.folder) for each in copies]
    assert [(each.seen, each.battle().state.round) for each in again] == [(1, 1), (2, 2)]


def test_a_campaign_that_is_cut_short_opens_as_it_was_a_step_before(kept):
    kept.seen = 1
    kept.save()
    (kept.folder / FILE).write_text("{")
    assert not saved_campaigns()[0].fault
    again = Kept.open(kept.folder)
    assert again.seen == 0 and "version before" in again.notice
    assert (kept.folder / "_old" / FILE).read_text() == "{" and not Kept.open(kept.folder).notice
