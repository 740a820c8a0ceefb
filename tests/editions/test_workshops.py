"""What holds for every faction's workshop. The judge is the edition's own check of the roster, read afresh."""

import re
import tomllib
from random import Random

import pytest

from wargame.editions import editions
from wargame.editions.filling import filled
from wargame.files.documents import without_header
from wargame.files.drafts import workshop_for
from wargame.files.library import library
from wargame.files.rosters import roster_text

FACTIONS = [(edition.id, key) for edition in editions() for key in library(edition.id).factions.ids()]
UNFINISHED = re.compile(r"It costs|needs one Leader, and has 0|half of it may be new recruits")


def breaches(edition, team, mission=None, side=0):
    shelves = library(edition)
    data = without_header(tomllib.loads(roster_text(edition, team.plain())), "team")
    assert data.pop("edition") == edition
    read = shelves.team_from(data)
    assert read.plain() == team.plain()
    mission = shelves.missions[mission or shelves.edition.default_mission]
    return shelves.edition.breaches(read, shelves.faction_of(read), mission, side, {"special-characters": "on"})


def begun(edition, faction, **checked_for):
    shop = workshop_for(edition, {"faction": faction}, **checked_for)
    return shop, shop.blank("Test", faction)


def offered(shop, team, rng):
    """Every change that a click on an option would make, in no order."""
    before, rows = shop.faults(team), shop.every_row(team)
    for row in rng.sample(rows, len(rows)):
        options = [option for group in shop.options(team, row.place) for option in group.options]
        changes = [each for option in options for each in (option.more, option.less) if each]
        yield from (each for each in rng.sample(changes, len(changes)) if not shop.refusal(before, each))


def option(groups, key):
    return next(each for group in groups for each in group.options if each.id == key)


def add(shop, team, *kinds):
    for kind in kinds:
        team = option(shop.recruits(team), kind).more
    return team


def take(shop, team, place, *keys):
    for key in keys:
        before, team = shop.faults(team), option(shop.options(team, place), key).more
        assert not shop.refusal(before, team)
    return team


@pytest.mark.parametrize(("edition", "faction"), FACTIONS)
def test_a_list_is_filled_from_nothing_and_from_a_part_and_no_offer_breaks_a_rule(edition, faction):
    (shop, blank), rng = begun(edition, faction), Random(faction)
    limit, team = shop.limit(blank), filled(shop, blank, rng)
    assert breaches(edition, team) == []
    assert 0.95 * limit <= shop.points(team) <= limit

    part = team
    while shop.points(part) > limit / 2:
        part = shop.removed(part, rng.choice([row for row in shop.rows(part) if not row.depth]).place)
    for number, row in enumerate(shop.rows(part)):
        part = shop.renamed(part, row.place, f"Mine {number}")
    whole = filled(shop, part, rng)
    assert breaches(edition, whole) == []
    assert 0.95 * limit <= shop.points(whole) <= limit
    assert {row.given for row in shop.rows(part)} <= {row.given for row in shop.rows(whole)}

    for _ in range(6):
        team = next(offered(shop, team, rng))
        assert [text for text in breaches(edition, team) if not UNFINISHED.search(text)] == []


@pytest.mark.parametrize(
    ("edition", "faction", "limit"),
    [("kill-team", "orks", 60), ("shadow-war", "skitarii", 600), ("40k-third", "imperial-guard", 500)],
)
def test_a_list_is_filled_to_the_limit_that_it_is_given(edition, faction, limit):
    shop, blank = begun(edition, faction)
    team = filled(shop, blank.model_copy(update={"points": limit}), Random(1))
    assert breaches(edition, team) == []
    assert 0.95 * limit <= shop.points(team) <= limit


def test_an_army_is_filled_for_the_chart_of_its_mission_and_role():
    shop, blank = begun("40k-third", "orks", mission="blitz", side=1)
    large = blank.model_copy(update={"points": 2000})
    assert breaches("40k-third", filled(shop, large, Random(1)), "blitz", 1) == []
    usual = filled(begun("40k-third", "orks")[0], large, Random(1))
    assert breaches("40k-third", usual) == [] and breaches("40k-third", usual, "blitz", 1)


def test_a_command_roster_is_filled_to_twenty_models_that_hold_a_team():
    shop, blank = begun("kill-team", "tau-empire")
    roster = filled(shop, option(shop.options(blank, ()), "roster").more, Random(1))
    assert len(roster.models) == 20
    assert shop.points(roster) > 100
    assert breaches("kill-team", roster) == []


def test_filling_leaves_a_breach_that_only_taking_away_would_mend():
    shop, blank = begun("kill-team", "adeptus-astartes")
    team = add(shop, blank, "Tactical Sergeant", "Tactical Sergeant")
    assert breaches("kill-team", filled(shop, team, Random(1))) == ["It has 2 of Tactical Sergeant, and may have 1."]


def test_a_kill_team_option_gives_way_to_one_that_replaces_the_same_weapon_and_keeps_the_rest():
    shop, blank = begun("kill-team", "adeptus-astartes")
    team = take(shop, add(shop, blank, "Tactical Sergeant"), (0,), "1:power-fist", "0:combi-melta")
    assert team.models[0].wargear == ("combi-melta", "frag-grenade", "krak-grenade")
    team = take(shop, add(shop, blank, "Reiver"), (0,), "1:grav-chute", "0:combat-knife")
    assert {"grav-chute", "combat-knife"} <= set(team.models[0].wargear)
    assert shop.points(team) == 16 + 1


def test_a_specialist_is_offered_each_level_of_its_tree_in_turn():
    shop, blank = begun("kill-team", "adeptus-astartes")
    team = take(shop, add(shop, blank, "Tactical Sergeant"), (0,), "level 2:bold")
    assert [each.label for each in shop.options(team, (0,))[-1].options] == ["Paragon", "Tyrant"]
    assert shop.points(take(shop, team, (0,), "level 3:tyrant", "level 4:mentor")) == 13 + 12


def test_a_copy_has_the_wargear_but_neither_the_name_nor_the_specialism():
    shop, blank = begun("kill-team", "adeptus-astartes")
    team = take(shop, add(shop, blank, "Scout"), (0,), "0:combat-knife", "specialism:Comms")
    team, place = shop.copied(shop.renamed(team, (0,), "Ash"), (0,))
    twin = team.models[place[0]]
    assert (twin.name, twin.specialism, twin.wargear) == (None, None, team.models[0].wargear)


def test_a_fitting_goes_on_its_own_weapon_and_a_sub_faction_opens_its_list():
    shop, blank = begun("shadow-war", "space-marine-scouts")
    team = take(shop, add(shop, blank, "Scout"), (0,), "shotgun", "boltgun", "1:boltgun+telescopic-sight")
    assert team.models[0].wargear == ("shotgun", "boltgun + telescopic-sight")
    team = add(shop, blank, "Scout Gunner")
    assert "flamer" not in [each.id for group in shop.options(team, (0,)) for each in group.options]
    assert shop.points(take(shop, take(shop, team, (), "sub-faction:Space Wolves"), (0,), "flamer")) == 110 + 40


def test_a_squad_grows_and_is_armed_a_model_at_a_time():
    shop, blank = begun("40k-third", "space-marines")
    picks = ("frag-grenades", "model:Space Marine", "flamer", "lascannon", "meltagun", "model:Veteran Sergeant")
    team = take(shop, add(shop, blank, "Tactical Squad"), (0,), *picks, "part:Razorback")
    models = [(each.model, each.count, set(each.options) - {"frag-grenades"}) for each in team.units[0].models]
    assert sorted(models, key=str) == [
        ("Space Marine", 1, {"lascannon"}),
        ("Space Marine", 1, {"meltagun"}),
        ("Space Marine", 3, set()),
        ("Veteran Sergeant", 1, set()),
    ]
    assert shop.rows(team)[0].points == 30 + 5 * 15 + 15 + 10 + 6
    seventh = option(shop.options(team, (0,)), "model:Space Marine").more
    assert "Razorback has room for 6" in shop.refusal(shop.faults(team), seventh)


def test_a_weapon_from_the_armoury_takes_the_place_of_a_standard_one_which_comes_back():
    shop, blank = begun("40k-third", "imperial-guard")
    plain = add(shop, blank, "Command Platoon")
    team = take(shop, plain, (0, ~0), "armoury:power-weapon")
    assert team.units[0].models[0].without == ("close-combat-weapon",)
    assert option(shop.options(team, (0, ~0)), "armoury:power-weapon").less == plain


def test_filling_changes_a_specialism_only_when_nobody_else_could_lead():
    for faction, kind, after in (
        ("grey-knights", "Justicar", "Leader"),
        ("adeptus-astartes", "Scout Sergeant", "Comms"),
    ):
        shop, blank = begun("kill-team", faction)
        team = filled(shop, take(shop, add(shop, blank, kind), (0,), "specialism:Comms"), Random(1))
        assert breaches("kill-team", team) == []
        assert team.models[0].specialism == after
