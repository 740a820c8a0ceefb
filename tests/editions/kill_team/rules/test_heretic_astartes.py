from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, MARINE, NOB, Skirmish, model
from wargame.editions.kill_team.armies import Team
from wargame.editions.kill_team.battle_forged import breaches
from wargame.editions.kill_team.modifiers import characteristic
from wargame.editions.kill_team.words import Stat
from wargame.files.library import library

TRAITOR = "heretic-astartes/Chaos Space Marine"
CHAMPION = "heretic-astartes/Aspiring Champion"
CULTIST = "heretic-astartes/Chaos Cultist"
BLOW = "power-sword"


def hit_dice(t):
    return sum(len(dice) for label, *dice in t.rolls if label.startswith("Hit"))


def icon_faults(*bearers):
    issue = ["boltgun", "bolt-pistol", "frag-grenade", "krak-grenade"]
    members = [{"model": "Aspiring Champion", "specialism": "Leader"}, {"model": "Chaos Cultist"}]
    members += [{"model": "Chaos Space Marine", "mark": mark, "wargear": issue + icons} for mark, *icons in bearers]
    team = Team.model_validate({"name": "Test", "faction": "heretic-astartes", "models": members})
    return len(breaches(team, library().factions["heretic-astartes"]))


def test_a_team_has_one_icon_and_it_matches_its_bearers_mark():
    wrath, vengeance = ("KHORNE", "icon-of-wrath"), (None, "icon-of-vengeance")
    assert [icon_faults(wrath), icon_faults(vengeance)] == [0, 0]
    assert icon_faults(wrath, vengeance) == 1
    assert icon_faults(("KHORNE", "icon-of-vengeance")) == 1
    assert icon_faults((None, "icon-of-wrath")) == 1
    assert icon_faults(("KHORNE", "icon-of-wrath", "icon-of-flame")) == 1


@differs("death-to-the-false-emperor", having=[2, 1, 1], lacking=[1, 1, 1])
def test_a_six_to_hit_the_imperium_gives_one_more_attack_and_no_third(table):
    def blows(foe, *dice):
        t = table(model(TRAITOR, BLOW), model(foe, gap=0, has="acted"), phase="Fight")
        return hit_dice(t.attack(BLOW, 1, dice=dice))

    return [blows(GUARD, 6, 6, *[1] * 9), blows(GUARD, 5, *[1] * 9), blows(BOY, 6, *[1] * 9)]


@differs("icon-of-excess", having=[2, 2, 1, 1], lacking=[1, 2, 1, 1])
def test_an_icon_of_excess_gives_marines_within_six_the_extra_attack_on_a_five(table):
    def blows(kind, die, y=15):
        team = [model(kind, BLOW), model(TRAITOR, "icon-of-excess", at=(5, y), mark="SLAANESH")]
        t = table(team, model(GUARD, gap=0, has="acted"), phase="Fight")
        return hit_dice(t.attack(BLOW, 2, dice=[die, *[1] * 9]))

    return [blows(TRAITOR, 5), blows(TRAITOR, 6), blows(TRAITOR, 5, y=19), blows(CULTIST, 5)]


@differs("icon-of-wrath", having=[True, False], lacking=[False, False])
def test_an_icon_of_wrath_re_rolls_khorne_charges(table):
    def arrives(mark):
        team = [model(TRAITOR, mark=mark), model(TRAITOR, "icon-of-wrath", at=(5, 15), mark="KHORNE")]
        t = table(team, model(BOY, gap=9, has="shaken"), phase="Movement").do(0, "charge", [2], dice=[1, 2, 4, 4])
        while t.pending.kind not in ("charge", "failed charge"):
            t.do(t.pending.default)
        return t.pending.kind == "charge"

    return [arrives("KHORNE"), arrives("NURGLE")]


@differs("icon-of-vengeance", having=[8, 6, 5, 6], lacking=[7, 5, 5, 6])
def test_an_icon_of_vengeance_steadies_friends_within_six(table):
    team = [model(TRAITOR, "boltgun", "icon-of-vengeance"), model(CULTIST, gap=6), model(CULTIST, at=(5, 19))]
    t = table(team, model(BOY, gap=3))
    return [characteristic(t.scene, t[n], Stat.LD) for n in range(4)]


@differs("icon-of-despair", having=[7, 5, 6], lacking=[7, 6, 6])
def test_an_icon_of_despair_unnerves_enemies_within_six(table):
    t = table(model(TRAITOR, "boltgun", "icon-of-despair", mark="NURGLE"), [model(BOY, gap=6), model(BOY, at=(5, 19))])
    return [characteristic(t.scene, t[n], Stat.LD) for n in range(3)]


@differs("icon-of-flame", having=[(1, 2), (2, 2), (2, 2)], lacking=[(2, 2)] * 3)
def test_an_icon_of_flame_burns_the_closest_enemy_within_twelve_on_a_six(table):
    def wounds(gap, die):
        foes = [model(NOB, gap=gap), model(NOB, gap=gap + 2)]
        t = table(model(TRAITOR, "icon-of-flame", mark="TZEENTCH"), foes, phase="Psychic", dice=[die]).finish()
        return t[1].wounds, t[2].wounds

    return [wounds(8, 6), wounds(8, 5), wounds(12.1, 6)]


@differs("veterans-of-the-long-war", having=[("3+", 0), ("4+", 0)], lacking=[("4+", 2), ("4+", 2)])
def test_veterans_wound_the_imperium_more_easily(table):
    tables = [table(model(TRAITOR), model(foe, gap=9), cp=(2, 0)).until("shoot").act() for foe in (MARINE, BOY)]
    return [(use(t, "veterans-of-the-long-war").card("boltgun", 1)["Wound"], t.cp()) for t in tables]


def test_cultists_are_no_veterans():
    t = Skirmish(model(CULTIST), model(MARINE, gap=9), cp=(2, 0)).until("shoot").act()
    assert t.options == ["hold"]


@differs("fury-of-khorne", having=("fight", 0), lacking=("halt", 2))
def test_fury_of_khorne_fights_again(table):
    t = table(
        model(TRAITOR, BLOW, mark="KHORNE", has="acted"), model(BOY, gap=0, has="acted"), phase="Fight", cp=(2, 0)
    )
    return use(t, "fury-of-khorne").pending.kind, t.cp()


def test_fury_is_for_khorne_alone():
    assert Skirmish(model(TRAITOR, has="acted"), model(BOY, gap=0, has="acted"), phase="Fight", cp=(2, 0)).over


@differs("beseech-the-gods", having=("2+", "3+", 2), lacking=("3+", "4+", 4))
def test_the_gods_favour_one_model_once(table):
    t = table(model(TRAITOR), model(BOY, gap=9), phase="Start Shooting", cp=(4, 0))
    assert "beseech-the-gods" not in use(t, "beseech-the-gods", dice=[2]).options
    card = t.until("shoot").act().card("boltgun", 1)
    return card["Hit"], card["Wound"], t.cp()


def test_the_gods_wound_the_unworthy_and_listen_only_in_the_first_round():
    first, second = (Skirmish(model(TRAITOR), model(BOY, gap=9), phase="Start", cp=(2, 0), round=n) for n in (1, 2))
    assert use(first, "beseech-the-gods", dice=[1, 1, 6]).health(0) == "out"
    assert second.over


@differs("daemon-spirit", having=[(1, 0), (2, 0)], lacking=[(2, 2), (2, 2)])
def test_a_daemon_spirit_wounds_an_enemy_beside_the_leader_on_a_four(table):
    def wounds(die):
        leader = model(CHAMPION, specialism="Leader", has="acted")
        t = table(leader, model(NOB, gap=1, has="acted"), phase="Movement", cp=(2, 0))
        return use(t, "daemon-spirit", dice=[die])[1].wounds, t.cp()

    return [wounds(4), wounds(3)]


def test_a_daemon_spirit_needs_the_leader_within_an_inch():
    for specialism, gap in ((None, 1), ("Leader", 1.1)):
        champion = model(CHAMPION, specialism=specialism, has="acted")
        assert Skirmish(champion, model(NOB, gap=gap, has="acted"), phase="Movement", cp=(2, 0)).over
