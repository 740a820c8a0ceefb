from functools import partial

import pytest

from tests.foreign import SHADOW_WAR, imported, model, pick, profile
from wargame.editions.shadow_war.cards import cards_of

BODY = "M|WS|BS|S|T|W|I|A|Ld"
GUN = "Short Range|Long Range|Short To Hit|Long To Hit|Str.|Dam.|Save Mod.|Ammo Roll|Special"


@pytest.fixture
def bring(tmp_path):
    return partial(imported, tmp_path, SHADOW_WAR)


def cards(found):
    return cards_of(found.faction, found.team.models)


def test_fittings_skills_and_the_sub_faction_arrive_and_standard_kit_is_not_bought(bring):
    rifle = pick("Lasgun", pick("Hot-shot Laser Power Pack", pts=15), pts=25)
    veteran = model("Veteran Guardsman", "Combat blade and Flak armour", rifle, "Red-dot laser sight", "5 - Marksman")
    found = bring("Astra Militarum Veteran Kill Team", pick("Regiment", "Catachan"), veteran)
    (member,) = found.team.models
    assert (found.team.faction, found.team.sub_faction, member.skills) == ("astra-militarum", "Catachan", ("marksman",))
    assert member.wargear == ("lasgun + hotshot-laser-power-pack + red-dot-laser-sight",)
    assert found.record.guests == found.record.not_automated == ()


def test_a_launcher_and_its_grenades_are_one_item(bring):
    launcher = pick(
        "Grenade launcher", "Weapon Reload", pick("Krak and Frag grenades", "Krak grenades", "Frag grenades")
    )
    (member,) = bring("Astra Militarum", model("Special Weapons Operative", launcher)).team.models
    assert member.wargear == ("grenade-launcher-with-frag-and-krak-grenades + weapon-reload",)


def test_an_operative_gives_up_what_it_exchanged(bring):
    (mek,) = cards(bring("Ork Boyz Kill Team", model("Mek", "Wrench", "Slugga", "Killsaw")))
    assert {item.id for item in mek.kit} & {"wrench", "slugga", "killsaw"} == {"slugga", "killsaw"}


def test_advances_act(bring):
    found = bring("Ork Boyz Kill Team", model("Boy", pick("+1 Toughness", n=2), "+1 Wound", pts=60), model("Boy"))
    veteran, boy = cards(found)
    assert (veteran.wounds - boy.wounds, [each.effect.add for each in veteran.powers.own["T"]]) == (1, [2])
    assert found.points == 120


def test_a_whole_guest_faction_is_legal_at_the_files_prices(bring):
    figures = ('0-9"', '9-18"', "+1", "-1", 4, "D3", "-2", "6+", "Blast, Silent, Sticky")
    gun = pick("Spore caster", profile("Spore caster", GUN, *figures), pick("Weapon Reload", pts=11), pts=40)
    hide = pick("Bark", profile("Bark", "Armour Save|Special", "4+", ""))
    body = profile("Myconid", BODY, '2D6"', 3, 3, 4, 4, 1, 2, 1, 7)
    elder = model("Myconid Elder", body, gun, hide, pts=150, tags=["Kill Team Leader"])
    found = bring("Myconids", elder, model("Myconid", body, n=2, pts=140, tags=["Troopers"]))
    assert (found.points, found.record.points, found.problems) == (341, 341, [])
    leader = cards(found)[0]
    shot = leader.guns[0].profile
    assert (shot.range, shot.hit, shot.S, shot.D, shot.save, shot.ammo) == ((9, 18), (1, -1), 4, "D3", -2, 6)
    assert (shot.template, shot.rules) == ("small blast", ("silent", "guest-sticky"))
    assert (leader.role, leader.kind.profile.M, leader.powers.own["save"][0].effect.set) == ("leader", "2D6", 4)
    assert found.record.not_automated == ("Sticky",)
