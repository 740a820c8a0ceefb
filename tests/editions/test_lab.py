from math import comb

import pytest

from wargame.editions.base import OddsQuery
from wargame.editions.lab import COVERS, Conditions, lab_of
from wargame.errors import DataError
from wargame.files.library import library


def issued(edition, text):
    faction, name = text.split("/")
    return next(each for each in lab_of(edition).issued(library(edition).factions[faction]) if each.name == name)


def fielded(edition, faction, **team):
    shelves = library(edition)
    team = shelves.team_from({"name": "Test", "faction": faction, **team})
    return lab_of(edition).fielded(shelves.faction_of(team), team)[0]


def removed(edition, attacker, weapon, target, distance=None, **more):
    lab = lab_of(edition)
    found = next(w for w in lab.weapons(attacker) if w.label == weapon and (w.reach is None) == (distance is None))
    return lab.odds(found, issued(edition, target), Conditions(distance, **more)).removed


def binomial(count, chance):
    return [comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)]


@pytest.mark.parametrize(
    ("edition", "attacker", "weapon", "target", "distance"),
    [
        ("kill-team", "adeptus-astartes/Tactical Marine", "Boltgun", "orks/Ork Boy", 13),
        ("kill-team", "adeptus-astartes/Tactical Marine Gunner", "Heavy bolter", "necrons/Immortal", 10),
        ("kill-team", "orks/Ork Boy", "Choppa", "adeptus-astartes/Intercessor", None),
        ("shadow-war", "orks/Boy", "Shoota", "space-marine-scouts/Scout", 10),
        ("shadow-war", "orks/Boy", "Choppa", "space-marine-scouts/Scout", None),
        ("40k-third", "space-marines/Space Marine", "Boltgun", "orks/Ork Boy", 12),
        ("40k-third", "space-marines/Space Marine", "Meltagun", "space-marines/Rhino", 6),
    ],
)
@pytest.mark.parametrize("cover", COVERS)
def test_the_figures_are_those_of_the_odds_command(edition, attacker, weapon, target, distance, cover):
    shelves, more = (
        library(edition),
        {"cover": cover, "moved": True, "charged": not distance, "attackers": 2, "targets": 3},
    )
    (ours, model), (theirs, victim) = attacker.split("/"), target.split("/")
    query = OddsQuery(shelves.factions[ours], model, weapon, shelves.factions[theirs], victim, distance, **more)
    found = removed(edition, issued(edition, attacker), weapon, target, distance, **more)
    assert found == pytest.approx(shelves.edition.odds(query).removed)
    assert found[0] < 1


def test_a_kill_team_sniper_rolls_his_ones_again():
    sniper = fielded("kill-team", "adeptus-astartes", models=[{"model": "Scout", "specialism": "Sniper"}])
    hit = 3 / 6 * 7 / 6
    assert removed("kill-team", sniper, "Boltgun", "orks/Ork Boy", 20)[1] == pytest.approx(hit * 1 / 2 * 5 / 6 * 1 / 2)


def test_two_kill_team_pistols_are_two_attacks_with_an_injury_roll_each():
    model = {"model": "Ork Boy", "wargear": ["slugga", "slugga"]}
    unsaved = 1 / 3 * 2 / 3 * 2 / 3
    out = unsaved / 2 + unsaved / 2 * unsaved * 2 / 3 + (1 - unsaved) * unsaved / 2
    boy = fielded("kill-team", "orks", models=[model])
    assert removed("kill-team", boy, "All pistols together", "astra-militarum/Guardsman", 5)[1] == pytest.approx(out)


def test_a_shadow_war_sight_counts():
    def chance(wargear):
        scout = fielded("shadow-war", "space-marine-scouts", models=[{"model": "Scout", "wargear": [wargear]}])
        return removed("shadow-war", scout, "Boltgun", "orks/Boy", 20)[1]

    assert chance("boltgun") == pytest.approx(4 / 6 * 1 / 2 * 1 / 6)
    assert chance("boltgun + red-dot-laser-sight") == pytest.approx(5 / 6 * 1 / 2 * 1 / 6)


def squad(*options):
    marines = [{"model": "Space Marine", "options": [each]} for each in options]
    models = [{"model": "Sergeant"}, {"model": "Space Marine", "count": 3}, *marines]
    return fielded("40k-third", "space-marines", units=[{"unit": "Tactical Squad", "models": models}])


def test_a_mixed_squad_adds_up_its_guns():
    bolters, laser = binomial(4, 2 / 3 * 1 / 2), 2 / 3 * 5 / 6
    total = [a * (1 - laser) + b * laser for a, b in zip([*bolters, 0], [0, *bolters], strict=True)]
    found = removed("40k-third", squad("lascannon"), "All guns together", "orks/Ork Boy", 20, targets=5)
    assert found == pytest.approx(total)
    assert removed("40k-third", squad("lascannon"), "All guns together", "orks/Ork Boy", 30)[1] == pytest.approx(laser)


def test_the_wounds_of_unlike_guns_add_up_on_one_model():
    kind = library("40k-third").factions["orks"].kind("Nob").profile
    assert (kind.T, kind.W, kind.Sv) == (4, 2, 6)
    bolters, heavy = binomial(4, 2 / 3 * 1 / 2), binomial(3, 2 / 3 * 2 / 3)
    lives = bolters[0] * (heavy[0] + heavy[1]) + bolters[1] * heavy[0]
    assert removed("40k-third", squad("heavy-bolter"), "All guns together", "orks/Nob", 20)[0] == pytest.approx(lives)


def test_only_the_lascannon_of_a_squad_can_harm_a_rhino():
    wrecked = 2 / 3 * (1 / 6 * 1 / 6 + 4 / 6 * 3 / 6)
    found = removed("40k-third", squad("lascannon"), "All guns together", "space-marines/Rhino", 20)
    assert found[1] == pytest.approx(wrecked)


def test_an_impossible_attack_has_its_reason():
    with pytest.raises(DataError, match="Lascannon cannot fire after moving"):
        removed("40k-third", squad("lascannon"), "1 × Lascannon", "orks/Ork Boy", 20, moved=True)
    with pytest.raises(DataError, match="tried to charge"):
        removed("kill-team", issued("kill-team", "orks/Ork Boy"), "Slugga", "orks/Ork Boy", 5, charged=True)
