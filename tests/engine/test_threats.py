"""How far danger reaches in each edition, from the enemy's rim. The figures are the rulebooks'."""

import numpy as np
import pytest

from tests import army, hive, skirmish
from tests.skirmish import BOY, MARINE, Skirmish, wall
from wargame.editions.shadow_war.words import Token as Hive
from wargame.editions.third.words import Token
from wargame.engine.threats import Danger, Surveyor, bands_of


def finished(work):
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value


class Outlook:
    def __init__(self, position, *models, floor=0):
        view = position.battle.view(0)
        models = [view.state.models[number] for number in models or (1,)]
        surveyor = Surveyor(view.rules.terrain, floor, view.rules.obstacles(view))
        self.grid, self.body = surveyor.grid, models[0].body
        masks = np.zeros((3, self.grid.size), bool)
        for band in bands_of(threat for model in models for threat in view.rules.threats(view, model)):
            masks |= finished(surveyor.danger(band))
        self.danger = Danger(*masks)

    def at(self, x, y):
        cell = np.hypot(self.grid.x - x, self.grid.y - y).argmin()
        return {kind for kind, mask in self.danger._asdict().items() if mask[cell]}

    @property
    def reaches(self):
        """Of a move, a charge and a shot."""
        rim = self.body.hull.length / 2 if self.body.hull else self.body.radius
        away = np.hypot(self.grid.x - self.body.x, self.grid.y - self.body.y) - rim
        return tuple(away[mask & self.grid.on_table].max(initial=0) for mask in self.danger)


def about(*inches):
    return pytest.approx(inches, abs=0.55)


def kill_team(kind, *wargear, terrain=(), phase="Movement", us=(2, 2), **more):
    foe = skirmish.model(kind, *wargear, at=(38, 11), **more)
    return Outlook(Skirmish(skirmish.model(MARINE, at=us), foe, terrain=terrain, phase=phase))


@pytest.mark.parametrize(
    ("kind", "wargear", "reaches"),
    [
        (MARINE, (), (6 + 6, 12, 6 + 24)),
        (BOY, (), (5 + 6, 12, 5 + 12)),
        (BOY, ("shoota",), (5 + 6, 12, 5 + 6 + 18)),
    ],
)
def test_in_kill_team_only_an_assault_weapon_fires_after_an_advance(kind, wargear, reaches):
    assert kill_team(kind, *wargear).reaches == about(*reaches)


def test_in_kill_team_what_a_model_has_done_this_round_does_not_count():
    assert kill_team(MARINE, has=("moved", "advanced")).reaches == about(12, 12, 30)


def test_in_kill_team_a_shaken_model_is_harmless_and_one_in_a_fight_only_falls_back():
    assert kill_team(MARINE, has="shaken").reaches == (0, 0, 0)
    assert kill_team(MARINE, us=(38, 12.5)).reaches == about(6, 0, 0)


def test_a_wall_is_gone_round_or_climbed_and_hides_what_is_behind_it():
    assert kill_team(MARINE).at(30, 11) == {"move", "charge", "shoot"}
    assert kill_team(MARINE, terrain=[wall(34, height=9)]).at(30, 11) == set()
    assert kill_team(MARINE, terrain=[wall(34, height=9, y=(9, 13))]).at(30, 11) == {"move", "charge", "shoot"}
    climbed = kill_team(MARINE, terrain=[wall(34, height=2)])
    assert "move" in climbed.at(30.5, 11)
    assert "move" not in climbed.at(28.5, 11)


def test_a_window_lets_shots_through():
    assert kill_team(MARINE, terrain=[wall(34, height=9, windows=True)]).at(20, 11) == {"shoot"}


def test_in_kill_team_difficult_ground_halves_a_move():
    assert kill_team(MARINE, terrain=[skirmish.patch("difficult", 0, 40)]).reaches[0] == pytest.approx(6, abs=0.55)


def shadow_war(*wargear, terrain=(), floor=0, friends=(), who=hive.scout, **more):
    foes = [who(*wargear, at=(44, 44), **more), *(who(at=at) for at in friends)]
    return Outlook(hive.Hive(hive.boy(at=(2, 2)), foes, terrain=terrain), floor=floor)


def test_in_shadow_war_a_runner_does_not_shoot_and_a_heavy_weapon_stands_still():
    assert shadow_war("boltgun").reaches == about(10, 10, 5 + 24)
    assert shadow_war("heavy-bolter").reaches == about(10, 10, 40)


def test_in_shadow_war_a_fighter_that_is_down_or_pinned_alone_only_crawls():
    assert shadow_war("boltgun", tokens=[Hive.DOWN]).reaches == about(2, 0, 0)
    pinned = {"who": hive.veteran, "tokens": [Hive.PINNED]}
    assert shadow_war("lasgun", **pinned).reaches == about(2, 0, 0)
    assert shadow_war("lasgun", **pinned, friends=[(46, 44)]).reaches == about(8, 8, 4 + 24)


def test_in_shadow_war_a_deck_takes_a_ladder():
    tower = {"kind": "tower", "at": [38, 43.5], "size": [8, 7], "height": 3}
    ladder = {"kind": "ladder", "at": [42.1, 44], "angle": 90, "top": 3}
    assert "move" not in shadow_war(terrain=[tower], floor=3).at(40.5, 44)
    assert "move" in shadow_war(terrain=[tower], floor=0).at(40.5, 44)
    above = shadow_war(terrain=[tower, ladder], floor=3)
    assert "move" in above.at(40.5, 44)
    assert "move" not in above.at(35, 44)


def third(*foes, model=1, terrain=()):
    return Outlook(army.Table(army.boyz(at=(2, 2)), list(foes), terrain=terrain), model)


AT = (68, 44)


@pytest.mark.parametrize(
    ("foe", "reaches"),
    [
        (army.marines(at=AT), (6, 6 + 6, 24)),
        (army.marines(1, "heavy-bolter", at=AT), (6, 6 + 6, 36)),
        (army.marines(1, "meltagun", without=["boltgun"], at=AT), (6, 6 + 6, 6 + 12)),
        (army.marines(at=AT, tokens={Token.PINNED: 2}), (0, 0, 0)),
        (army.squad("space-marines", "Assault Marine", at=AT), (12, 12 + 6, 12 + 12)),
        (army.squad("eldar", "Guardian", at=AT), (6 + 6, 6 + 6 + 6, 6 + 12)),
        (army.squad("space-marines", "Rhino", at=AT), (12, 0, 6 + 24)),
        (army.squad("space-marines", "Rhino", at=AT, tokens={Token.SHAKEN: 2}), (12, 0, 0)),
        (army.squad("space-marines", "Rhino", at=AT, tokens={Token.IMMOBILE: 1}), (0, 0, 24)),
        (army.squad("space-marines", "Land Speeder", at=AT), (24, 0, 12 + 36)),
    ],
)
def test_in_the_third_edition_each_sort_of_unit_has_its_own_reach(foe, reaches):
    assert third(foe).reaches == about(*reaches)


def test_passengers_ride_get_out_and_charge():
    outlook = third(army.squad("space-marines", "Rhino", at=(60, 24)), army.marines(aboard=1), model=2)
    nose = 60 - 4.5 / 2
    assert "charge" in outlook.at(nose - 12 - 2 - 6, 24)
    assert "charge" not in outlook.at(nose - 12 - 2 - 6 - 2.5, 24)


def test_a_shot_goes_six_inches_into_a_wood_and_not_through_it():
    wood = {"kind": "wood", "outline": [[46, 0], [56, 0], [56, 48], [46, 48]]}
    outlook = third(army.marines(1, "heavy-bolter", without=["boltgun"], at=(68, 24)), terrain=[wood])
    assert ["shoot" in outlook.at(x, 24) for x in (51, 49, 40)] == [True, False, False]
