"""What the badges, prompts and log tell a player."""

import pytest

from tests.skirmish import BOY, GUARD, KNIGHT, MARINE, NOB, Skirmish, model
from wargame.engine.events import Heading

FAR = model(BOY, gap=20)


def badges(t, number=0):
    return {badge.label: badge.text for badge in t.rules.badges(t.scene, t[number])}


@pytest.mark.parametrize(
    ("dice", "while_asked", "after"), [([6, 6], "Charging", "Charged"), ([1, 1], *["Failed charge"] * 2)]
)
def test_a_charge_has_failed_only_once_it_falls_short(dice, while_asked, after):
    t = Skirmish(model(BOY), model(MARINE, gap=6), phase="Movement", without=["ere-we-go"]).act().do("charge", [1])
    assert list(badges(t)) == ["Charging"]
    assert list(badges(t.do("stand", dice=dice))) == [while_asked]
    assert next(iter(badges(t.do(t.pending.default)))) == after


def test_a_model_has_fought_only_once_it_has_consolidated():
    t = Skirmish(model(MARINE, "power-sword"), model(BOY, gap=0), phase="Fight").act()
    assert next(iter(badges(t))) == "Fighting"
    assert next(iter(badges(t.attack("close-combat-weapon", 1, dice=[1])))) == "Has fought"


def test_a_readied_model_that_has_shot_says_so_first():
    t = Skirmish(model(MARINE, has="readied"), model(BOY, gap=10)).act().attack("boltgun", 1, dice=[1, 1])
    assert list(badges(t)) == ["Has shot", "Readied"]


@pytest.mark.parametrize(
    ("piece", "label", "text"),
    [
        (model(MARINE, has="moved"), "Moved", "It cannot Retreat."),
        (model(MARINE, "heavy-bolter", has="moved"), "Moved", "−1 to hit with its heavy bolter. It cannot Retreat."),
        (model(MARINE, "heavy-bolter", has="moved", specialism="Heavy"), "Moved", "It cannot Retreat."),
        (model(MARINE, has="advanced"), "Advanced", "It cannot React or shoot this round."),
        (model(BOY, "shoota", has="advanced"), "Advanced", "It may still shoot, at −1 to hit. It cannot React."),
        (model(BOY, "shoota", has="advanced", specialism="Heavy"), "Advanced", "It may still shoot. It cannot React."),
        (model("tau-empire/MV1 Gun Drone", has="fell back"), "Fell Back", "It cannot React this round, but may still"),
        (model(GUARD, flesh=1), "Flesh wound", "−1 to hit and +1 to Injury"),
        (model(MARINE, flesh=1), "Flesh wound", "+1 to Injury"),
    ],
)
def test_a_badge_heeds_the_models_own_rules(piece, label, text):
    assert badges(Skirmish(piece, FAR, phase=""))[label].startswith(text)


@pytest.mark.parametrize(("has", "ending"), [((), ""), ("readied", " A Reaction ends Readied.")])
def test_a_charged_model_is_shown_the_charger_and_its_odds(has, ending):
    t = Skirmish(model(MARINE), model(MARINE, gap=8, has=has), phase="Movement").act().do("charge", [1])
    assert t.pending.prompt == f'Tactical Marine charges from 8.0". It needs 7+ · 58%.{ending}'
    assert t.pending.options[0].models == (0,)


def test_a_re_roll_is_offered_with_its_chance():
    t = Skirmish(model(MARINE), model(BOY, gap=20), cp=(1, 0)).until("shoot").act().attack("boltgun", 1, dice=[2])
    assert t.pending.options[0][1:3] == ("Re-roll the 2", "50% to go your way. The new roll stands.")


@pytest.mark.parametrize(("enemy_has", "stops"), [((), False), ("charged", True)])
def test_up_and_at_em_stops_a_player_only_if_an_enemy_could_strike_first(enemy_has, stops):
    first = model(MARINE, "power-sword", has=["charged", "charged 2"])
    team = [first, model(MARINE, at=(20, 11), has="charged", specialism="Combat")]
    enemies = [model(NOB, gap=0), model(BOY, at=(21.5, 11), has=enemy_has)]
    t = Skirmish(team, enemies, phase="Fight", cp=(1, 0)).until("fight").act()
    t.attack("close-combat-weapon", 2, dice=[1]).do("pass")
    assert ("up-and-at-em" in t.options, t.pending.matters) == (True, stops)


def test_a_mortal_wound_that_is_ignored_has_no_effect():
    t = Skirmish(model(KNIGHT), model("death-guard/Poxwalker", gap=8), phase="Psychic")
    assert 'within 12"' in t.pending.prompt
    assert t.do(0, dice=[3, 3, 5]).notes[-1] == "No effect"


def test_the_log_gives_the_length_of_an_advance_and_a_pile_in():
    t = Skirmish(model(MARINE), FAR, phase="Movement").act().do("advance", dice=[3]).do((13, 11))
    assert t.notes[-1] == 'Moves 8.0"'
    t = Skirmish(model(MARINE, "power-sword"), model(BOY, gap=0.8), phase="Fight").do((5.5, 11))
    assert Heading(0, 'Tactical Marine piles in 0.5"') in t.scene.log


def test_the_tally_gives_victory_points_as_such():
    t = Skirmish(model(MARINE), FAR, phase="", markers=[(5, 11)])
    assert dict(t.rules.tally(t.scene, 0))["Objective markers"] == "3 VP"


def test_the_tactics_sheet_says_whose_moment_each_is():
    t = Skirmish(model(MARINE, name="Castor", specialism="Sniper"), FAR, phase="")
    when = {card.name: card.when for card in t.rules.tactics(t.scene, 0)}
    assert when["Careful Aim"] == "When Castor is chosen to shoot"
    assert when["Gritted Teeth"] == "When a model of yours is chosen to shoot or fight"
    assert when["Decisive Move"] == "Start of the Movement phase"


@pytest.mark.parametrize(("points", "depth"), [(1, 3), (2, 0)])
def test_undo_stops_where_the_enemy_has_declined_a_tactic(points, depth):
    """Cloud of Flies costs 2, at the end of the Movement phase."""
    plague = model("death-guard/Plague Marine", gap=10, has="shaken")
    t = Skirmish([model(KNIGHT), model(KNIGHT, at=(5, 15))], plague, phase="Movement Psychic", cp=(0, points))
    t.do(0, (6, 11), "end").until("manifest")
    assert t.battle.undo_depth * (t.battle.undoer == 0) == depth
