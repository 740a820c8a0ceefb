"""What the log, the badges and the cards tell a player."""

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from tests.editions.third.assaults import band, fight, guard, marine, run, said
from wargame.editions.third.display import cost_of_moving
from wargame.editions.third.grammar import clause
from wargame.editions.third.words import Token


def unit_badges(t, side=0):
    return {badge.label: badge.text for badge in t.rules.squads(t.play, side)[0].badges}


@pytest.mark.parametrize(
    ("name", "verb", "words"),
    [
        ("Scout Squad", "falls", "Scout Squad falls"),
        ("Slugga Boyz 2", "loses", "Slugga Boyz 2 lose"),
        ("Kommandos", "is", "Kommandos are"),
        ("Beasts of Nurgle", "crosses", "Beasts of Nurgle cross"),
        ("Keeper of Secrets", "has", "Keeper of Secrets has"),
        ("Warboss", "does", "Warboss does"),
    ],
)
def test_a_verb_agrees_with_the_name(name, verb, words):
    assert clause(name, verb) == words


def test_the_log_uses_the_verb_that_agrees():
    t = Table(guardsmen(5, at=(40, 24)), boyz(at=(60, 40)))
    t.rules.units[0].name = "Storm Troopers"
    assert said(run(t, 1, 1), "Storm Troopers fall back.")
    assert clause("Talos", "falls", proper=True) == "Talos falls"


def test_a_wound_without_a_save_says_why_and_a_leader_is_named():
    t = Table(marines(2), squad("imperial-guard", "Sergeant", model("Guardsman", count=2)))
    t.shoot(2, dice=[6, 6, 6, 1, 6, 6, 6])
    assert said(t, "No save: AP 5 beats 5+ armour.")
    assert said(t, "loses 3 models (Sergeant).") and said(t, "is wiped out.")


def test_marines_who_run_through_cover_are_not_told_that_they_cannot_regroup():
    t = Table(marines(3, at=(30, 20)), boyz(at=(60, 40)), [band("wood", 24, 28)])
    for fallen in (t[1], t[2]):
        fallen.status = fallen.status.OUT
    run(t, 6, 6)
    assert not said(t, "cannot regroup")
    assert t.log[-1].lower() == "and they shall know no fear: space marine unit 0 regroups."


def test_a_combat_that_leaves_no_opponent_has_a_verdict():
    t = fight(Table(marines(), guardsmen(gap=0)), 6, 6, 1)
    assert said(t, "The combat goes to Marines: no opponent is left.")


def test_the_card_names_each_figure():
    line = Table(marines(2), guardsmen(5)).aim().pending.forecast("best", 2).lines[0]
    assert (line.needs, line.reasons[0]) == ("hit 3+ · wound 3+ · no save", "4 shots")


def test_a_move_is_badged_only_if_it_costs_shots():
    walkers = Table(marines(2, tokens={Token.MOVED: 300}), boyz()).aim()
    assert unit_badges(walkers)["Moved"] == 'Rapid fire has one shot, to 12".'
    assert "Moved" not in unit_badges(Table(marine("Biker", tokens={Token.MOVED: 300}), boyz()).aim())


@pytest.mark.parametrize(("inches", "cost"), [(6, ["ordnance cannot fire"]), (6.1, ["it cannot fire"])])
def test_what_speed_costs_a_tank(inches, cost):
    t = Table(guard("Leman Russ", "heavy-bolter"), boyz())
    assert cost_of_moving(t.play, [t[0]], inches)[:1] == cost


def test_a_character_who_would_hinder_a_squad_is_asked_and_then_shown():
    t = Table([marines(2), marine("Commander", at=(10, 19))], boyz(gap=30))
    t.move(2, (0, 2.5)).do("end")
    assert (t.pending.kind, t.pending.default) == ("join", "alone")
    assert "With Commander" in unit_badges(t.do("0"))


def test_the_owner_is_asked_when_a_leader_or_a_special_weapon_has_to_fall():
    flamer = model("Guardsman", "flamer", without=["lasgun"])
    t = Table(marines(), squad("imperial-guard", "Sergeant", flamer, model("Guardsman", count=2), gap=20))
    for fallen in (t[3], t[4]):
        fallen.status = fallen.status.OUT
    t.shoot(1, dice=[6, 6])
    assert (t.pending.kind, set(t.pending.models)) == ("casualties", {1, 2})
    assert said(t.do([2], dice=[1, 1]), "loses 1 model (Guardsman with flamer).")


def test_an_assault_that_cannot_arrive_is_refused_with_the_reason():
    wall = band("impassable", 12, 13, height=5)
    t = Table(marines(2), [guardsmen(at=(15, 24)), guardsmen(at=(6, 24))], [wall]).phase("assault").do([0])
    assert t.options == ["2", "stay"]
    assert "blocked" in t.pending.why_not("1")
    assert Table(marines(2), guardsmen(at=(15, 24)), [wall]).phase("assault").pending.kind == "paused"


def test_an_assault_warns_of_cover_and_of_difficult_terrain():
    t = Table(marines(2), guardsmen(at=(15, 24)), [band("wood", 13, 20)]).phase("assault").do([0])
    assert t.pending.options[0].text.endswith("Those in cover strike first. Difficult terrain may stop it short.")


def test_a_tank_is_told_why_it_cannot_shock():
    t = Table(marine("Rhino"), guardsmen(3, at=(19, 24)), [band("impassable", 14, 15, height=5)]).move(0)
    assert "straight drive" in t.pending.why_not("overrun")
