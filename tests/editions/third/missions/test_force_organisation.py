"""The charts, the limits of the army lists, and fitting ready-made armies to a chart."""

import pytest

from tests.editions.third.missions.staging import MISSIONS, SLOTS
from wargame.editions.third.adapting import adapted
from wargame.editions.third.lists import Team
from wargame.editions.third.recruitment import breaches, points
from wargame.editions.third.words import Slot
from wargame.errors import DataError
from wargame.files.library import library
from wargame.files.setups import Choices

SHELVES = library("40k-third")
STANDARD = ((1, 2), (2, 6), (0, 3), (0, 3), (0, 3))
CHARTS = {
    "standard": (STANDARD, STANDARD),
    "battle": (((1, 2), (1, 6), (0, 3), (0, 3), (1, 3)), ((1, 1), (2, 6), (0, 2), (0, 1), (0, 3))),
    "raid": (((0, 2), (1, 5), (0, 3), (0, 3), (0, 1)), ((0, 1), (2, 6), (0, 1), (0, 1), (0, 2))),
    "breakthrough": (((0, 2), (1, 5), (1, 2), (0, 3), (0, 2)), ((0, 1), (2, 6), (0, 1), (0, 1), (0, 2))),
}
"""HQ, Troops, Elites, Fast Attack and Heavy Support, for the attacker and the defender."""


def chart(scenario="standard", role=0):
    return dict(zip(map(Slot, SLOTS), CHARTS[scenario][role], strict=True))


def unit(name, *models, attached=()):
    rows = [{"model": each} if isinstance(each, str) else each for each in models]
    return {"unit": name, "models": rows or [{"model": name}], "attached": attached}


def tactical(count=4, *more, **parts):
    return unit("Tactical Squad", "Sergeant", {"model": "Space Marine", "count": count}, *more, **parts)


def armed(name, *wargear):
    return unit(name, {"model": name, "wargear": wargear})


def faults(*units, faction="space-marines", rules=None, specials=False, **more):
    team = Team(name="Army", faction=faction, units=units, **more)
    return breaches(team, SHELVES.faction_of(team), chart() if rules is None else rules, specials)


CORE = (unit("Leader"), tactical(), tactical())


@pytest.mark.parametrize("mission", MISSIONS.ids())
def test_each_mission_has_its_scenarios_charts(mission):
    given = MISSIONS[mission]
    assert [given.chart(role) for role in (0, 1)] == [chart(given.scenario, role) for role in (0, 1)]


@pytest.mark.parametrize(
    ("units", "rules", "said"),
    [
        (CORE, chart(), []),
        (CORE[1:], chart(), ["It has 0 HQ choices, and needs at least 1."]),
        (CORE[:2], chart(), ["It has 1 Troops choice, and needs at least 2."]),
        ((*CORE, *[tactical()] * 5), chart(), ["It has 7 Troops choices, and may have at most 6."]),
        (CORE, chart("battle"), ["It has 0 Heavy Support choices, and needs at least 1."]),
        (CORE[1:], chart("battle", 1), ["It has 0 HQ choices, and needs 1."]),
        (CORE[1:2], chart("raid"), []),
        (CORE, chart("breakthrough", 1), []),
        (CORE, chart() | {Slot.HQ: (0, 0)}, ["It has 1 HQ choice, and may have none."]),
        ((*CORE, unit("Rhino")), chart(), ["Rhino comes only as part of another unit."]),
    ],
)
def test_the_chart(units, rules, said):
    assert faults(*units, rules=rules) == said


def test_a_platoon_is_one_choice():
    team = SHELVES.teams["imperial-guard-1000"]
    platoon = next(each for each in team.units if each.unit == "Infantry Platoon")
    assert len(platoon.attached) >= 2
    said = faults(team.units[0], platoon, faction="imperial-guard")
    assert said == ["It has 1 Troops choice, and needs at least 2."]


def test_each_detachment_of_a_large_army_has_its_own_chart():
    assert faults(*CORE * 2, *[tactical()] * 8, detachments=2, points=2500) == []
    assert faults(*CORE, tactical(), tactical(), detachments=2, points=2500) == [
        "It has 1 HQ choice, and needs at least 2."
    ]
    assert faults(*CORE * 2, detachments=2, points=2000) == [
        "Only an army of over 2000 points may have several detachments."
    ]


def test_special_characters_are_a_switch_and_unique():
    faction = SHELVES.factions["space-marines"]
    hero = faction.entry("Leader").model_copy(update={"special": True})
    faction = faction.model_copy(update={"units": (hero, *(each for each in faction.units if each.name != "Leader"))})
    team = Team(name="Army", faction="space-marines", units=CORE)
    assert breaches(team, faction, chart(), True) == []
    assert breaches(team, faction, chart()) == ["Leader is a special character, and those are switched off."]
    twice = team.model_copy(update={"units": (team.units[0], *team.units)})
    assert breaches(twice, faction, chart(), True) == ["It has 2 of Leader, and may have at most 1."]


def terminators(count):
    return unit(
        "Terminator Squad",
        "Terminator Sergeant",
        {"model": "Terminator", "count": count},
        attached=[unit("Land Raider")],
    )


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (tactical(3), "it has 3 of Space Marine, and needs at least 4"),
        (tactical(10), "it has 10 of Space Marine, and may have at most 9"),
        (tactical(4, {"model": "Space Marine", "count": 2, "options": ["lascannon"]}), "at most 1 model, not 2"),
        (tactical(4, {"model": "Space Marine", "options": ["frag-grenades"]}), "for the whole unit, or for none"),
        (tactical(4, {"model": "Space Marine", "wargear": ["power-fist"]}), "Space Marine may not take Power fist"),
        (armed("Commander", "storm-bolter", "boltgun"), "may carry two weapons, and only one of them two-handed"),
        (armed("Commander", *["power-fist"] * 5), "points from the armoury, and may have 100"),
        (tactical(6, attached=[unit("Razorback")]), "its Razorback has room for 6, and the unit needs 7"),
        (tactical(attached=[unit("Rhino")] * 2), "and may have at most 1"),
        (terminators(5), "its Land Raider has room for 10, and the unit needs 12"),
    ],
)
def test_each_breach_is_in_a_players_words(extra, words):
    assert any(each.startswith(f"{extra['unit']}: ") and words in each for each in faults(*CORE, extra))


def test_the_points_limit():
    assert faults(*CORE, points=100) == ["It costs 180 points, and may cost 100."]


@pytest.mark.parametrize("key", SHELVES.teams.ids())
def test_a_ready_made_army_fits_every_chart_and_wastes_few_points(key):
    team = SHELVES.teams[key]
    faction = SHELVES.faction_of(team)
    assert adapted(team, faction, chart(), SHELVES.kindred(team)) is team
    for scenario, role in ((each, role) for each in ("battle", "raid", "breakthrough") for role in (0, 1)):
        fitted = adapted(team, faction, chart(scenario, role), SHELVES.kindred(team))
        assert breaches(fitted, faction, chart(scenario, role)) == [], (scenario, role)
        every_box_filled = len(fitted.units) == sum(most for _, most in CHARTS[scenario][role])
        least = 0.8 if every_box_filled else 0.93
        assert least * team.points <= points(faction, fitted) <= team.points, (scenario, role)


def test_a_players_own_file_is_never_changed(tmp_path, request):
    text = (request.config.rootpath / "scenarios/40k-third/teams/space-marines-500.toml").read_text("utf-8")
    (mine := tmp_path / "space-marines-500.toml").write_text(text, "utf-8")
    teams = ["orks-500", str(mine)]
    with pytest.raises(DataError, match=r"(?s)not legal in Blitz.*0 Elites choices, and needs at least 1.*Open play"):
        Choices("40k-third", "blitz", teams[::-1]).rules(seed=1)
    for mission, switches in (("cleanse", {}), ("blitz", {"open-play": "on"})):
        rules = Choices("40k-third", mission, teams, switches=switches).rules(seed=1)
        assert rules.forces[1].team == SHELVES.teams["space-marines-500"]
    assert mine.read_text("utf-8") == text


def marines(*options, count=1):
    return {"model": "Space Marine", "count": count, "options": options}


def farseer(*powers):
    return unit("Farseer", {"model": "Farseer", "options": powers})


def fists(*transport):
    chimeras = [
        unit(name, {"model": name, "options": ["turret-multilaser", "hull-heavy-bolter"]}) for name in transport
    ]
    return unit("Armoured Fist Squad", "Sergeant", {"model": "Guardsman", "count": 9}, attached=chimeras)


COMMAND = unit("Command Platoon", "Captain", {"model": "Guardsman", "count": 4})
SM, GUARD, FRAGS = "space-marines", "imperial-guard", {"model": "Sergeant", "options": ["frag-grenades"]}


@pytest.mark.parametrize(
    ("faction", "legal", "illegal", "words"),
    [
        (SM, [tactical(4)], [tactical(3)], "needs at least 4"),
        (SM, [tactical(9)], [tactical(10)], "may have at most 9"),
        (
            SM,
            [unit("Tactical Squad", "Veteran Sergeant", marines(count=4))],
            [tactical(4, "Veteran Sergeant")],
            "2 of S",
        ),
        (SM, [tactical(4, marines("lascannon"))], [tactical(4, marines("lascannon", count=2))], "at most 1 model"),
        (
            SM,
            [tactical(4, marines("lascannon"), marines("flamer"))],
            [tactical(4, marines("lascannon", "flamer"))],
            "can exchange its Boltgun only once",
        ),
        (
            SM,
            [unit("Tactical Squad", FRAGS, marines("frag-grenades", count=4))],
            [unit("Tactical Squad", FRAGS, marines(count=4))],
            "for the whole unit",
        ),
        (SM, [tactical(5, attached=[unit("Razorback")])], [tactical(6, attached=[unit("Razorback")])], "room for 6"),
        (
            SM,
            [unit("Commander", {"model": "Commander", "options": ["terminator-armour"], "wargear": ["chainfist"]})],
            [armed("Commander", "chainfist")],
            "not take Chainf",
        ),
        (SM, [armed("Commander", "iron-halo")], [armed("Commander", "iron-halo")] * 2, "only one Iron"),
        (SM, [armed("Commander", "frag-grenades")], [armed("Commander", *["frag-grenades"] * 2)], "twice"),
        (SM, [armed("Commander", "storm-bolter")], [armed("Commander", "storm-bolter", "boltgun")], "two-handed"),
        ("eldar", [farseer("guide")], [farseer()], "takes 1 to 4 of Farseer powers, not 0"),
        ("eldar", [farseer("guide", "fortune")], [farseer("guide", "guide")], "the same one of Farseer powers twice"),
        (GUARD, [COMMAND], [COMMAND] * 2, "It has 2 of Command Platoon, and may have at most 1."),
        (GUARD, [COMMAND, fists("Chimera")], [fists("Chimera")], "It needs a Command Platoon."),
        (GUARD, [COMMAND, fists("Chimera")], [COMMAND, fists()], "it has 0 of Chimera, and needs 1"),
    ],
)
def test_each_limit_of_an_army_list_at_its_edge(faction, legal, illegal, words):
    assert faults(*legal, faction=faction, rules={}) == []
    (fault,) = faults(*illegal, faction=faction, rules={})
    assert words in fault


def test_an_army_may_cost_its_limit_exactly_and_a_model_its_budget():
    assert faults(*CORE, points=180) == []
    kit = {"model": "Captain", "wargear": ["power-fist", "refractor-field", "plasma-pistol", "bionics", "melta-bombs"]}
    kit["without"] = ["laspistol", "close-combat-weapon"]
    captain = COMMAND | {"models": [kit, *COMMAND["models"][1:]]}
    assert faults(captain, faction=GUARD, rules={}) == []
    kit["wargear"].append("frag-grenades")
    assert faults(captain, faction=GUARD, rules={}) == [
        "Command Platoon: Captain has 51 points from the armoury, and may have 50."
    ]
