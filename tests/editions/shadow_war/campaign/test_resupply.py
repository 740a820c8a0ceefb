"""Recruit, Rearm, swapping, succession and disbanding."""

import pytest

from tests.editions.shadow_war.campaign.sprawl import (
    OUT,
    as_fielded,
    asked,
    caches,
    card,
    fought,
    lot,
    names,
    one,
    options,
    rest,
    start,
    team,
    war,
)
from tests.hive import Hive, boy
from wargame.editions.shadow_war.campaign.depot import Depot
from wargame.editions.shadow_war.recruitment import skill_tables
from wargame.editions.workshop import spliced
from wargame.errors import IllegalAnswer

NOB, SPANNER, URZAG, ZOGWIT, NUBZ, GRIB = 0, 1, 2, 4, 6, 8
"""Places in the ready-made Ork team. Zogwit is a Boy with a shoota, and Grib a Yoof with one."""


def orks(**more):
    return war("orks", "tyranid-warriors", **more)


def depot(faction="orks", purse=100, may_trade=True, captives=(), keep=None):
    c = war(faction, "tyranid-warriors")
    members = tuple(each.member for n, each in enumerate(team(c).fighters) if keep is None or n in keep)
    before = c.course.roster(c.run, 0).model_copy(update={"models": members})
    return Depot(c.run.faction(0), before, purse, may_trade, captives)


@pytest.fixture(scope="module")
def shop():
    return depot()


def edited(before, *newcomers, changes=(), **keys):
    """`changes` gives a place its keys, or just its wargear."""
    data = before.plain() | keys
    for place, change in dict(changes).items():
        data["models"][place] |= change if isinstance(change, dict) else {"wargear": change}
    return data | {"models": [*data["models"], *({"model": kind, "wargear": kit} for kind, *kit in newcomers)]}


def judged(shop, *newcomers, **more):
    after = shop.read(edited(shop.team, *newcomers, **more))
    return shop.points(after), " ".join(fault.text for fault in shop.review(after))


def test_a_recruit_is_named_and_fights_in_the_next_battle():
    c = orks()
    c.answer(edited(asked(fought(c), "Resupply").team, ("Boy", "shoota", "choppa")))
    newcomer = team(c).fighters[-1]
    assert (newcomer.number, names(start(rest(c)))[-1], caches(c)[0]) == (10, newcomer.name, 1)


def test_what_is_bought_is_in_force_in_the_next_battle():
    def save(kit):
        c = orks()
        c.answer(edited(asked(fought(c), "Resupply").team, changes={ZOGWIT: kit}))
        team(c).fighters[ZOGWIT].change(skills=())
        t = Hive(boy("slugga"), as_fielded(start(rest(c)), team(c).fighters[ZOGWIT]))
        return t.aim().needs("slugga")["Save"]

    assert (save(["shoota"]), save(["shoota", "eavy-armour"])) == ("6+", "4+")


@pytest.mark.parametrize(
    ("newcomers", "changes", "cost", "fault"),
    [
        ([("Boy", "shoota", "buzz-choppa")], {}, 100, ""),
        ([("Yoof", "slugga"), ("Boy",)], {}, 100, ""),
        ([("Boy", "shoota", "stikkbombs")], {}, 110, "Trade a cache"),
        ([], {ZOGWIT: ["shoota + weapon-reload", "eavy-armour"]}, 38, ""),
        ([("Yoof",)], {ZOGWIT: ["shoota", "choppa"]}, 40, "not both"),
        ([], {ZOGWIT: [], URZAG: ["buzz-choppa", "slugga", "shoota"]}, 0, ""),
        ([("Yoof",)], {ZOGWIT: [], URZAG: ["buzz-choppa", "slugga", "shoota"]}, 30, ""),
        ([], {ZOGWIT: [], NUBZ: ["choppa", "slugga", "shoota"]}, 25, ""),
        ([], {GRIB: [], URZAG: ["buzz-choppa", "slugga", "shoota"]}, 25, ""),
        ([("Boy", "shoota")], {ZOGWIT: []}, 85, ""),
        ([], {SPANNER: [], ZOGWIT: ["big-shoota"]}, 0, "not in its lists"),
        ([("Painboy",)], {}, 0, "hired with caches"),
        ([], {ZOGWIT: {"skills": ["feint"]}}, 0, "only its name and its equipment"),
        ([], {ZOGWIT: {"advances": ["T"]}}, 0, "only its name and its equipment"),
        ([], {ZOGWIT: {"model": "Spanner Boy"}}, 0, "only its name and its equipment"),
        ([], {ZOGWIT: {"name": "urzag"}}, 0, "Two fighters are called"),
        ([], {ZOGWIT: {"number": 3}}, 0, "stays on the roster"),
    ],
)
def test_what_a_resupply_costs_and_what_it_refuses(shop, newcomers, changes, cost, fault):
    spent, faults = judged(shop, *newcomers, changes=changes)
    assert (spent, fault in faults, bool(faults)) == (cost, True, bool(fault))


def test_nobody_is_dismissed_and_no_veteran_is_bought(shop):
    assert "stays on the roster" in shop.refusal([], shop.removed(shop.team, (URZAG,)))
    data = edited(shop.team, ("Yoof",))
    data["models"][-1]["frenzy"] = True
    assert "nothing but its equipment" in shop.review(shop.read(data))[0].text
    assert "sub-faction" in judged(shop, sub_faction="Bad Moons")[1]


def test_only_equipment_is_on_offer_and_what_is_left_over_is_pointed_out(shop):
    offered = [option.id for group in shop.options(shop.team, (NOB,)) for option in group.options]
    assert ("shoota" in offered, [key for key in offered if key.startswith(("skill", "advance"))]) == (True, [])
    assert "Shoota" in shop.notes(shop.read(edited(shop.team, changes={ZOGWIT: []})))[0]


def test_a_cache_adds_100_points_however_many_are_claimed():
    assert judged(depot(), ("Spanner Boy", "rokkit-launcha"), points=200) == (200, "")
    assert "you have 200" in judged(depot(), ("Spanner Boy", "big-shoota"), points=900)[1]
    assert "you have 100" in judged(depot(may_trade=False), ("Boy",), ("Boy",), points=200)[1]


@pytest.mark.parametrize(("count", "left"), [(1, 1), (2, 0)])
def test_a_traded_cache_is_paid_if_it_is_needed(count, left):
    c = orks()
    c.answer(edited(asked(fought(c), "Resupply").team, *[("Boy",)] * count, points=200))
    assert caches(c)[0] == left


def test_team_limits_hold_for_recruits_but_not_for_what_deaths_have_done():
    mauled = depot(keep=(NOB, NUBZ, GRIB), purse=400)
    assert [judged(mauled)[1], judged(mauled, ("Boy",))[1]] == ["", ""]
    assert "new recruits" in judged(mauled, ("Boy",), ("Yoof",))[1]
    assert judged(depot(keep=(NOB,)), ("Boy",))[1] == ""
    assert "at most 2" in judged(depot(purse=400), ("Spanner Boy",), ("Spanner Boy",))[1]
    assert "3 to 5" in judged(depot("grey-knights", 900), *[("Grey Knight", "nemesis-warding-stave")] * 2)[1]


def test_a_captive_keeps_its_equipment_and_a_marine_its_mark():
    assert "captive" in judged(depot(captives=[ZOGWIT + 1]), changes={ZOGWIT: []})[1]
    chaos = depot("chaos-space-marines")
    kit = [each for each in chaos.team.models[0].wargear if not each.startswith("mark")]
    assert "for life" in judged(chaos, changes={0: [*kit, "mark-of-slaanesh"]})[1]


@pytest.mark.parametrize(
    ("winner", "subplots", "purse"), [(0, (7, 7), 100), (0, (7, 6), 200), (0, (6, 6), 250), (1, (6, 7), 100)]
)
def test_a_hidden_cache_goes_to_the_winner(winner, subplots, purse):
    assert asked(fought(orks(), winner, subplots=subplots), "Resupply").shop.purse == purse


@pytest.mark.parametrize(("state", "purse"), [(0, 200), (OUT, 100)])
def test_each_scavenger_that_stays_in_action_adds_50(state, purse):
    c = orks(caches=(1, 0))
    spanner = one(c, "Spanner Boy")
    spanner.change(skills=("scavenger",))
    fought(c, None, lot(spanner, state) | {"0.hired.0.lot": state}, [4], hire=[(0, "Runtherd")])
    assert asked(c, "Resupply").shop.purse == purse


def leaderless():
    c = orks()
    asked(fought(c, None, lot(one(c, "Boss Nob")), [1, 1]), "A new leader")
    return c, one(c, "Spanner Boy")


def test_a_slain_leader_is_succeeded_by_any_but_a_new_recruit():
    c, heir = leaderless()
    before = card(c, heir)
    assert options(c) == ["2", "3", "4", "5", "6"]
    c.answer(str(heir.number))
    after = card(c, heir)
    assert (after.role, after.profile, after.kit) == ("leader", before.profile, before.kit)
    assert "Stealth" in set(skill_tables(after, "Goffs")) - set(skill_tables(before, "Goffs"))


@pytest.mark.parametrize(("chosen", "state"), [("2", "fine"), ("3", "pinned")])
def test_the_new_leader_tests_for_pinning_alone_in_the_next_battle(chosen, state):
    c, heir = leaderless()
    c.answer(chosen)
    heir.change(skills=())
    t = Hive(as_fielded(start(rest(c)), heir, tokens=["pinned"]), boy(gap=30))
    assert t.turn(dice=[1]).lot(0) == state


def test_with_its_leader_slain_a_team_can_only_swap():
    c, heir = leaderless()
    c.answer(str(heir.number))
    before = c.pending.team
    for bought in (edited(before, ("Yoof",), points=200), edited(before, changes={3: ["shoota", "choppa"]})):
        with pytest.raises(IllegalAnswer):
            c.answer(bought)
    c.answer(edited(before, changes={1: ["shoota"], 3: ["buzz-choppa", "slugga"]}))
    assert team(c).fighters[1].member.wargear == ("shoota",)


def test_a_team_with_a_captured_leader_still_recruits():
    c = orks()
    assert asked(fought(c, None, lot(one(c, "Boss Nob")), [1, 4]), "Resupply").shop.purse == 100


def test_with_only_new_recruits_left_a_team_is_disbanded_and_starts_again():
    c = orks(caches=(9, 0))
    team(c).fighters = [team(c).fighters[NOB], *team(c).fighters[NUBZ:]]
    asked(fought(c, None, lot(one(c, "Boss Nob")), [1, 1]), "A new kill team")
    data = c.pending.team.plain()
    with pytest.raises(IllegalAnswer, match="limit is 1000"):
        c.answer(edited(c.pending.team, ("Boy",), points=2000))
    c.answer(data | {"models": spliced(data["models"], GRIB)})
    assert (caches(c)[0], len(team(c).fallen), len(names(start(rest(c))))) == (0, 4, 8)


def test_the_computer_recruits_armed_fighters_or_else_rearms():
    c = orks()
    team(c).fighters = team(c).fighters[:4]
    c.answer(asked(fought(c), "Resupply").default)
    assert all(card(c, each).guns for each in team(c).fighters[4:]) and len(team(c).fighters) > 4
    c = war("necrons", "orks", caches=(13, 0))
    question = asked(fought(c), "Resupply")
    bill = question.shop.bill(question.read(question.default))
    assert (bill.recruits, 50 < bill.equipment <= 100) == (0, True)


SPITTER = 1
"""In the ready-made Tyranid team: a Warrior with a deathspitter."""


def picked(shop, before, place, key):
    return next(each.more for group in shop.options(before, (place,)) for each in group.options if each.id == key)


def test_a_tyranid_replaces_its_talons_with_a_lash_whip_and_bonesword_for_a_hundred_points():
    c = war("tyranid-warriors", "orks")
    refit = asked(fought(c), "Resupply")
    after = picked(refit.shop, refit.team, SPITTER, "instead:lash-whip-and-bonesword")
    assert refit.shop.points(after) == 100
    c.answer(after.plain())
    t = Hive(as_fielded(start(rest(c)), team(c).fighters[SPITTER]), boy())
    kit = {item.id for item in t.rules.card(t[0].card).kit}
    assert kit == {"deathspitter", "lash-whip", "bonesword", "chitin-carapace"}


def test_a_tyranid_changes_either_weapon_and_keeps_the_other():
    shop = depot("tyranid-warriors")
    clawed = picked(shop, shop.team, SPITTER, "instead:pair-of-rending-claws")
    both = picked(shop, clawed, SPITTER, "pair-of-spinefists")
    assert (both.models[SPITTER].wargear, shop.review(both)) == (("pair-of-spinefists", "pair-of-rending-claws"), [])
    assert picked(shop, clawed, SPITTER, "kit").models[SPITTER] == shop.team.models[SPITTER]


def test_a_tyranid_cannot_just_drop_its_talons_and_nobody_else_gives_up_standard_kit(shop):
    bare = {SPITTER: {"without": ["pair-of-scything-talons"]}}
    assert "exactly two items" in judged(depot("tyranid-warriors"), changes=bare)[1]
    assert "cannot give up its standard kit" in judged(shop, changes={ZOGWIT: {"without": ["shank"]}})[1]
