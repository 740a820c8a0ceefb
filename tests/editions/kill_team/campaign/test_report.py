"""What a campaign battle notes down, and how the campaign reads it."""

import pytest

from tests.campaigning import until
from tests.editions.kill_team.campaign.war import FLESH_WOUND, OUT, lineup, picking, war
from tests.editions.kill_team.rules.cases import use
from tests.skirmish import BOY, KNIGHT, MARINE, NOB, Skirmish, model
from wargame.editions.campaign.questions import Fight
from wargame.engine.state import Status

CAMPAIGN = {"campaign": True}


def facts_after(t, **options):
    """Seat 0's facts that are not blank, where the position's first models stand for its operatives 0, 1, 2 and 4."""
    question = picking(campaign := war(**options))
    campaign.answer(lineup(question, 0, 1, 2, 4))
    fight = until(campaign, Fight)
    facts = {key: value for key, value in fight.facts_of(t.battle).items() if value}
    assert fight.read({"facts": facts})
    return {key: value for key, value in facts.items() if not key.startswith("1.")}


def squad(*first):
    return [*first, *(model(MARINE, at=(2 + 3 * n, 2), has="shaken") for n in range(4 - len(first)))]


def test_the_fallen_the_flesh_wounded_and_those_in_the_tunnels():
    team = squad(model(MARINE, wounds=0), model(MARINE, flesh=2), model(MARINE, at=(9, 9), has="entered manhole"))
    t = Skirmish(team, model(BOY, gap=20), phase="")
    assert facts_after(t) == {"0.0.fate": OUT, "0.1.fate": FLESH_WOUND, "0.2.fate": OUT}


def test_a_model_that_escaped_does_not_roll_for_its_flesh_wound():
    t = Skirmish(squad(model(MARINE, flesh=1, has="escaped")), model(BOY, gap=20), phase="")
    assert facts_after(t) == {"0.0.fate": FLESH_WOUND}
    t.scene.remove(t[0], Status.LEFT)
    assert facts_after(t) == {}


def test_a_model_that_withdrew_does():
    t = Skirmish(squad(model(MARINE, flesh=1)), model(BOY, gap=20), phase="End", round=3, setup=CAMPAIGN)
    assert facts_after(t.do("withdraw")) == {"0.0.fate": FLESH_WOUND}


def test_a_withdrawal_from_a_battle_of_three_is_noted():
    others = model(BOY, gap=20), model(BOY, at=(35, 20))
    t = Skirmish(squad(), *others, phase="End", round=3, setup=CAMPAIGN).do("stay", "withdraw")
    picking(campaign := war(seats=3), seats=(0, 1, 2))
    fight = until(campaign, Fight)
    facts = fight.read({"facts": fight.facts_of(t.battle)}).facts
    assert [facts[f"{seat}.withdrew"] for seat in range(3)] == [0, 1, 0]


@pytest.mark.parametrize(("injury", "facts"), [(6, {"0.0.kills": 1}), (1, {})])
def test_a_kill_is_credited_to_the_shooter_and_outlasts_the_round(injury, facts):
    enemies = [model(BOY, gap=5), model(BOY, at=(35, 20), has="shaken")]
    t = Skirmish(squad(model(MARINE, "bolt-pistol")), enemies, phase="Shooting End", setup=CAMPAIGN)
    t.act().attack("bolt-pistol", 4, dice=[6, 6, 1, injury, 6, 6, 1, 1, 1, 1, 1]).until("move")
    assert (t.state.round, facts_after(t)) == (2, facts)


def test_a_psybolt_counts_as_a_kill_and_perils_of_the_warp_do_not():
    bolt = Skirmish(model(KNIGHT), model(BOY, gap=8), phase="Psychic", setup=CAMPAIGN).do(0, dice=[3, 3, 6])
    perils = Skirmish(model(KNIGHT), model(BOY, gap=2), phase="Psychic", setup=CAMPAIGN).do(0, dice=[6] * 6)
    assert [(t.health(1), t[0].tokens.get("kills")) for t in (bolt, perils)] == [("out", 1), ("out", None)]


@pytest.mark.parametrize(("tactic", "facts"), [("careful-aim", {"0.0.tactic": 1}), ("gritted-teeth", {})])
def test_only_a_tactic_of_its_specialism_is_credited(tactic, facts):
    t = Skirmish(squad(model(MARINE, specialism="Sniper", flesh=1)), model(NOB, gap=5), cp=(1, 0), setup=CAMPAIGN)
    assert facts_after(use(t.until("shoot").act(), tactic)) == facts | {"0.0.fate": FLESH_WOUND}


@pytest.mark.parametrize(("die", "facts"), [(6, {"hidden-cache": 1}), (3, {})])
def test_the_hidden_cache(die, facts):
    switches = {"sector-imperialis": "on"}
    t = Skirmish(squad(), model(BOY, gap=20), phase="Environment", dice=[die], switches=switches, setup=CAMPAIGN)
    assert facts_after(t, sector_imperialis="on") == facts
