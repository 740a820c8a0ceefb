"""The third edition's recruit, on fixed positions."""

import math
from random import Random

import pytest

from tests.army import Table, boyz, guardsmen, marines, model, squad
from wargame.ai import choose, whim
from wargame.ai.third.recruit import recruit
from wargame.editions.third.basics import moved, unit_of
from wargame.editions.third.grounds import HOME
from wargame.editions.third.scoring import quarters
from wargame.editions.third.victory import sabotaged
from wargame.editions.third.words import Token, Work
from wargame.engine.battle import Battle
from wargame.engine.state import Marker, Status
from wargame.files.library import library
from wargame.files.setups import Choices
from wargame.table.battlefield import Wood
from wargame.table.geometry import bearing, flat


def vehicle(name, faction="space-marines", **more):
    return squad(faction, name, points=100, **more)


def far_off():
    return guardsmen(3, at=(70, 2))


def play(t, *phases, round=1, side=0):
    """The recruit plays these phases for both sides, with free dice. Returns its answers, by kind of decision."""
    rng, answers = Random(0), {}
    t.play.dice.roll, t.state.round = lambda _, sides: rng.randint(1, sides), round
    for phase in phases:
        t.phase(phase, side)
        while t.pending and t.pending.kind != "paused":
            answer = recruit(t.battle.view(t.pending.player), Random(0))
            answers.setdefault(t.pending.kind, []).append(answer)
            t.do(answer)
    return answers


def build(t, work, at):
    built = t[t.rules.works[work][0]]
    built.body, built.status = built.body.at((*at, 0.0)), Status.ON_TABLE
    return built


def test_heavy_weapons_stand_still_and_fire():
    t = Table(marines(4, "heavy-bolter"), guardsmen(10, gap=28), mission="patrol")
    answers = play(t, "movement", "shooting")
    assert answers["move"] == ["stay"]
    assert answers["shoot"][0]["weapon"] == "best"


def test_a_unit_with_nothing_in_range_advances():
    t = Table(marines(5), guardsmen(5, gap=45), mission="patrol")
    play(t, "movement")
    assert t[0].body.x > 15


def test_guns_are_matched_to_targets():
    ours = [marines(2, "lascannon"), marines(2, "heavy-bolter", at=(10, 14))]
    t = Table(
        ours,
        [vehicle("Rhino", at=(35, 30)), squad("space-marines", model("Scout", count=10), at=(35, 8))],
        mission="patrol",
    )
    targets = [unit_of(t.play, t[answer["targets"][0]]).id for answer in play(t, "shooting")["shoot"]]
    assert targets == [2, 3]


def test_close_fighters_close_in_and_assault():
    t = Table(boyz(10, "slugga", "choppa"), guardsmen(10, gap=10), mission="patrol")
    assert play(t, "movement", "assault")["assault"] == ["1"]


def test_it_fires_light_when_it_means_to_assault():
    t = Table(marines(6, "bolt-pistol", "power-weapon"), guardsmen(10, gap=4), mission="patrol")
    assert play(t, "shooting")["shoot"][0]["weapon"] == "light"


def test_it_does_not_assault_against_the_odds():
    t = Table(guardsmen(3), marines(10, gap=3), mission="patrol")
    assert play(t, "assault")["assault"] == ["stay"]


def test_a_transport_carries_its_squad_forward():
    t = Table([vehicle("Rhino"), marines(5, aboard=0)], guardsmen(5, gap=50), mission="patrol")
    play(t, "movement")
    assert t[0].body.x > 20
    assert Token.ABOARD in t[1].tokens


def test_passengers_get_out_near_the_enemy():
    t = Table([vehicle("Rhino"), marines(5, aboard=0)], guardsmen(10, gap=10), mission="patrol")
    play(t, "movement")
    assert t[1].on_table


def test_a_tank_turns_its_front_to_the_enemy_and_can_still_fire():
    t = Table(vehicle("Leman Russ", "imperial-guard", facing=2.0), marines(5, "lascannon", gap=30), mission="patrol")
    play(t, "movement")
    assert abs(math.remainder(t[0].facing - bearing(t[0].body.point, t[3].body.point), math.tau)) < 0.3
    assert not moved(t[0])


def test_a_transport_goes_round_a_wood():
    wood = Wood(kind="wood", outline=[(17, 20), (25, 20), (25, 28), (17, 28)])
    t = Table([vehicle("Rhino"), marines(5, aboard=0)], guardsmen(5, gap=55), [wood], mission="patrol")
    play(t, "movement")
    assert moved(t[0]) > 5
    assert not t.rolls("terrain")
    assert not t[0].body.outline.intersects(t.rules.terrain.areas[0].polygon)


def test_a_transport_under_the_guns_fires_smoke():
    rhino = squad("space-marines", model("Rhino", "smoke-launchers"), points=50)
    t = Table([rhino, marines(5, aboard=0)], marines(3, "lascannon", gap=30), mission="patrol")
    assert play(t, "shooting")["shoot"] == ["smoke"]


def test_a_tank_with_little_to_fire_drives_at_nervous_troops():
    t = Table(vehicle("Rhino"), guardsmen(10, gap=6), mission="patrol")
    assert play(t, "movement")["move"] == ["shock 1"]


def test_a_character_joins_a_squad():
    hero = squad("space-marines", "Commander", at=(12, 20))
    t = Table([marines(4), hero], guardsmen(10, gap=45), mission="patrol")
    play(t, "movement")
    assert unit_of(t.play, t[4]).id == 0


def test_units_spread_into_quarters_on_the_last_turn():
    ours = [marines(3, at=at) for at in ((15, 10), (33, 8), (15, 19))]
    t = Table(ours, guardsmen(3, at=(70, 42)))
    play(t, "movement", round=6)
    assert quarters(t.play) == [0, 0, 1, 0]


def test_it_makes_for_the_enemy_zone():
    t = Table(marines(3, "heavy-bolter", at=(30, 25)), guardsmen(5, at=(55, 20)), mission="recon")
    t.state.notes[HOME] = (4, 6)
    play(t, "movement", round=6)
    assert t[1].body.y > 30


def test_it_escapes():
    t = Table([marines(5, at=(5, 20)), marines(5, at=(20, 20))], far_off(), mission="breakout")
    t.state.notes[HOME] = (7, 5)
    play(t, "movement")
    assert Token.ESCAPED in t[0].tokens
    assert t[5].body.x < 15


def test_it_picks_up_the_prize():
    t = Table(marines(5), far_off(), mission="rescue")
    t.state.markers = (Marker(0, (14.0, 21.0, 0.0)),)
    play(t, "movement")
    assert any(Token.PRIZE in each.tokens for each in t.play.team(0))


def test_the_bearer_keeps_away_from_the_enemy():
    t = Table(marines(3, at=(20, 20)), boyz(10, "choppa", at=(31, 15)), mission="rescue")
    t[0].tokens[Token.PRIZE] = 1
    play(t, "movement")
    assert t[0].body.x < 18


def test_it_stands_on_the_objective():
    t = Table(marines(5, at=(31, 20)), far_off(), mission="take-and-hold")
    play(t, "movement", round=4)
    assert min(flat(each.body.point, (36, 24)) for each in t.play.team(0)) < 1


def test_it_plants_a_charge_and_stays_to_set_it_off():
    t = Table(marines(5, at=(26, 21)), far_off(), mission="sabotage")
    build(t, Work.INSTALLATION, (36, 24))
    play(t, "movement", "assault")
    assert any(Token.PLANTING in each.tokens for each in t.play.team(0))
    for each in t.play.team(0):
        each.tokens.pop(Token.ACTED, None)
    play(t, "movement", "assault", round=2)
    assert sabotaged(t.play)


def test_raiders_hold_their_fire_until_the_alarm():
    t = Table(marines(5), guardsmen(5, gap=15), mission="sabotage")
    assert play(t, "shooting")["shoot"] == ["hold"]


def test_it_takes_an_empty_bunker():
    t = Table(marines(5, at=(30, 21)), far_off(), mission="bunker-assault")
    bunker = build(t, Work.BUNKER, (37, 24))
    play(t, "movement")
    assert t[0].tokens[Token.ABOARD] == bunker.id


def test_a_defender_that_need_only_survive_backs_away():
    t = Table(boyz(10, "choppa", at=(30, 15)), guardsmen(5, at=(41, 20)), mission="meat-grinder")
    play(t, "movement", side=1)
    assert t[10].body.x > 42


@pytest.mark.parametrize("n", range(0, 14, 4))
def test_its_answers_are_legal_and_repeat(n):
    shelves = library("40k-third")
    lists = [team for team in shelves.teams.ids() if team.endswith("-500")]
    teams = [lists[(n // 2 + side) % len(lists)] for side in (0, 1)]
    choices = Choices("40k-third", shelves.missions.ids()[n], teams, ["recruit"] * 2)
    battle = Battle(choices.rules(seed=n), n)
    while battle.pending and battle.state.round < 3:
        choice, again = (choose(battle.view(battle.pending.player), whim(battle)) for _ in range(2))
        assert choice == again
        assert not choice.fell_back
        battle.answer(choice.answer)
