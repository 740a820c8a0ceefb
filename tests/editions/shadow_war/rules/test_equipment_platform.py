"""The Heavy Weapon Platform."""

import pytest

from tests.hive import Hive, boy, fighter, veteran
from wargame.errors import IllegalAnswer
from wargame.table.geometry import gap


def gunner(**more):
    return fighter("craftworld-eldar", "Guardian Defender Gunner", "shuriken-catapult", **more)


def battery(at=(10, 26.5), **more):
    platform = fighter("craftworld-eldar", "Heavy Weapon Platform", "bright-lance", at=at, tokens={"crew": 0})
    return [gunner(**more), platform]


def test_the_gunner_fires_the_platform_or_its_own_weapon_but_not_both():
    t = Hive(battery(), boy(), skips=["extra move"]).aim()
    assert {"bright-lance", "shuriken-catapult"} <= {weapon.id for weapon in t.pending.weapons}
    t.do({"weapon": "bright-lance", "targets": [2]}, dice=[3, 1])
    assert (t.lot(2), t.pending.kind) == ("pinned", "paused")


def test_sight_is_drawn_from_the_platform():
    wall = {"kind": "wall", "line": [[12, 20], [12, 25.2]], "height": 4}
    t = Hive(battery(), boy(at=(22, 26.5)), [wall]).aim()
    assert t.pending.pairs() == [("bright-lance", 2)]


def test_the_platform_is_placed_within_two_inches_after_a_move_and_may_still_fire():
    t = Hive(battery(), boy(gap=20)).move(0, (14, 22))
    assert (t.pending.kind, t.pending.player) == ("platform", 0)
    with pytest.raises(IllegalAnswer, match='within 2"'):
        t.do({"model": 1, "at": [14, 25.4, 0]})
    t.do({"model": 1, "at": [14, 25.2, 0]})
    assert t.shoot("bright-lance", 2, dice=[3, 1]).lot(2) == "pinned"


def test_the_platform_follows_a_battle_focus_move():
    t = Hive(battery(), boy(), skips=["platform"]).shoot("bright-lance", 2, dice=[2]).do({"path": [[10, 19]]})
    assert t[0].body.y == 19
    assert gap(t[0].body, t[1].body) <= 2.001


def test_the_platform_cannot_be_shot_or_charged():
    assert Hive(battery(), boy("slugga", gap=4)).aim(2).pending.enemies == (0,)
    options = Hive(battery(), boy(gap=4)).phase("movement", 1).do([2]).options
    assert [option for option in options if option.startswith("engage")] == ["engage:0"]


def test_a_template_passes_over_the_platform():
    t = Hive(battery(at=(10, 25.4)), veteran("frag-grenades", gap=6)).aim(2)
    under = t.pending.template("frag-grenades", 0)
    assert (under.wholly, under.partly) == ((0,), ())


def test_the_platform_obscures_its_gunner():
    def needs(at):
        return Hive(battery(at=at), veteran("lasgun")).aim(2).needs("lasgun", 0)["Hit"]

    assert (needs((10, 26.5)), needs((11.4, 24))) == ("2+", "4+")


def test_the_platform_goes_with_its_gunner_and_is_no_casualty():
    t = Hive([*battery(), gunner(at=(40, 40))], veteran("lasgun")).shoot("lasgun", 0, [5, 6, 1, 6], shooter=3)
    assert (t.lot(0), t[1].on_table) == ("out", False)
    assert t.turn().pending.prompt == "1 of 2 are down or out of action."


def test_the_platform_is_no_friend_to_a_pinned_gunner():
    assert Hive(battery(tokens=["pinned"]), boy(gap=30)).turn().lot(0) == "pinned"


def test_the_player_gives_the_platform_to_a_gunner_and_they_are_deployed_together():
    t = Hive([*battery(), gunner(at=(20, 20))], boy(), skips=["edge", "deploy", "platform"]).prepare()
    assert (t.pending.title, t.pending.models) == ("Gunner", (0, 2))
    t.do([2], dice=[1, 2, 2, 1])
    assert t[1].on_table
    assert gap(t[1].body, t[2].body) <= 2.001
