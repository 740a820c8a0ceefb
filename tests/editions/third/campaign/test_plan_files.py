"""Plans on disk."""

import pytest

from tests.campaigning import campaign_of, journal
from tests.editions.third.campaign.warring import HEADER, MARINES, ORKS, THIRD, next_rules
from tests.test_docs import examples
from wargame.editions.campaign.campaign import Campaign
from wargame.errors import DataError
from wargame.files.checking import check
from wargame.files.library import library

TREE = 'name = "T"\ntext = ""\nkind = "tree"\n[[battles]]\nname = "One"\nmission = "patrol"\n'
SECOND = '[[battles]]\nname = "Two"\nmission = "recon"\n'
MAP = 'name = "M"\ntext = ""\nkind = "map"\n' + "".join(
    f'[[territories]]\nname = "{name}"\nmission = "recon"\nat = [0, 0]\nborders = [{near}]\n'
    for name, near in (("Hill", '"Dale"'), ("Dale", ""), ("Isle", "NEAR"))
)


def written(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder / "mine.toml"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TREE.replace("patrol", "patrl"), 9, 'battles[1].mission: Unknown mission "patrl". Did you mean "patrol"'),
        (TREE + 'battlefield = "moon"', 10, 'battles[1].battlefield: Unknown battlefield "moon"'),
        (TREE + 'battlefield = "a/b.toml"', 10, "is a path"),
        (TREE + 'if_attacker_wins = "Too"\n' + SECOND, 10, 'battles[1].if_attacker_wins: Unknown battle "Too"'),
        (TREE + 'attacker = "Orks"', 10, 'battles[1].attacker: Unknown side "Orks"'),
        (TREE + SECOND, 10, "battles[2]: no path from the first battle"),
        (TREE + 'if_attacker_wins = "One"\nif_defender_wins = "One"', 7, "battles[1]: no path from it ends"),
        (TREE + SECOND.replace("Two", "one"), 11, "battles[2].name: entry 1 has this name too"),
        (TREE.replace("tree", "ladder") + 'if_attacker_wins = "One"', 7, "only a tree's branch"),
        (TREE + "winner = { leadership = 9 }", 10, "battles[1].winner.leadership"),
        (MAP.replace("NEAR", ""), 17, "territories[3]: no chain of borders"),
        (MAP.replace("NEAR", '"Hil"'), 21, 'territories[3].borders[1]: Unknown territory "Hil"'),
    ],
)
def test_a_bad_plan_is_refused_with_its_place_and_cause(tmp_path, text, line, words):
    path = written(tmp_path, HEADER + text)
    with pytest.raises(DataError) as refusal:
        library(THIRD).plans.get(str(path))
    assert str(path) in str(refusal.value) and words in str(refusal.value)
    assert line in [fault.line for fault in check(path).faults]


def test_the_manuals_plan_passes_the_check_and_plays_from_the_users_folder(home):
    (text,) = examples("reference/third-edition-data.md", "toml", "Campaign plan")
    verdict = check(written(home, text))
    assert (verdict.kind, verdict.faults) == ("plan", [])
    assert next_rules(campaign_of(THIRD, MARINES, ORKS, plan="mine")).title == "Patrol"


def test_a_campaign_outlives_the_mission_and_the_table_that_its_plan_names():
    usual = campaign_of(THIRD, MARINES, ORKS, battlefield="")
    plan = {"name": "T", "text": "", "kind": "ladder", "battles": [{"name": "A", "mission": "x", "battlefield": "y"}]}
    campaign = Campaign(usual.charter.model_copy(update={"plan": plan}), usual.entrants, usual.supplies)
    assert next_rules(campaign).title == "Cleanse" and "no longer installed" in journal(campaign)
