"""The rules of the Craftworld Eldar, each with and without."""

import pytest

from tests.army import Table, boyz, differs, guardsmen, marines, model, squad
from wargame.editions.third.armour import FATAL, damage_odds
from wargame.editions.third.needs import Blow

MOVED = {"moved": 300}
RUIN = {"kind": "ruin", "outline": [[10.6, 10], [30, 10], [30, 44], [10.6, 44]]}


def eldar(name, *wargear, count=1, without=(), **more):
    return squad("eldar", model(name, *wargear, count=count, without=without), **more)


def land_raider(**more):
    return squad("space-marines", "Land Raider", **more)


def needs(t, words):
    """What the first such roll needs."""
    return next((label.split()[-1] for label, _ in t.rolls(words)), None)


def dice(t, words):
    return sum(len(faces) for _, faces in t.rolls(words))


def fight(table, ours, theirs, face=1, charge=False, **more):
    """One round, with every die showing the same. The tiebreak is then a draw."""
    theirs.gap = 2 if charge else 0
    t = table(ours, theirs, **more)
    return t.charge(0, ours.models[0].count, dice=[face] * 60) if charge else t.phase("assault", dice=[face] * 60)


def strikes_first(t):
    return t.rolls("to hit")[0][0].split(":")[0].split(",")[0]


def damage_rolls(t):
    return [label for label, _ in t.rolls("ing hit")]


def shot_by(table, target, weapon="lascannon", faces=(6, 6, 6)):
    return table(marines(1, weapon, without=("boltgun",)), target).shoot(1, dice=[*faces, *[6] * 9])


@differs("fleet", having=14, lacking=10)
def test_a_fleet_unit_runs_instead_of_shooting(table):
    t = table(eldar("Guardian"), marines(gap=30)).phase("shooting", dice=[4])
    if t.pending.kind == "shooter":
        t.do([0]).do(t.pending.default)
    return round(t[0].body.x)


def test_a_unit_that_runs_does_not_shoot_and_may_assault():
    t = Table(eldar("Guardian"), marines(gap=9)).aim().do("run", dice=[4])
    assert t.do(t.pending.default).pending.kind == "paused"
    assert t.phase("assault").pending.kind == "charger"


def test_one_model_that_is_not_fleet_keeps_its_unit_from_running():
    assert "run" not in Table(squad("eldar", "Guardian", "Platform Gunner"), marines()).aim().options


@differs("fearless", having=0, lacking=2)
def test_the_fearless_take_no_morale_check(table):
    t = table(marines(1, "lascannon"), eldar("Wraithguard", count=2, gap=30)).shoot(1, dice=[6, 6, 1, 1])
    return dice(t, "Morale")


@differs("rune-armour", having="4+", lacking=None)
def test_rune_armour_is_invulnerable(table):
    return needs(shot_by(table, eldar("Farseer")), "Save")


@differs("molten-body", having="5+", lacking=None)
def test_the_avatars_save_is_invulnerable(table):
    return needs(shot_by(table, eldar("Avatar")), "Save")


@differs("evade", having="3+", lacking=None)
def test_an_exarch_evades(table):
    return needs(shot_by(table, eldar("Shining Spear Exarch", "evade")), "Save")


@differs("eldar-jetbike", having="3+", lacking="4+")
def test_a_jetbike_armours_its_rider(table):
    return needs(shot_by(table, eldar("Farseer", "eldar-jetbike"), "boltgun", [6] * 4), "Save")


@differs("conceal", having="5+", lacking=None)
def test_conceal_covers_the_unit(table):
    return needs(shot_by(table, squad("eldar", "Guardian", model("Guardian", "conceal")), faces=[6, 6, 5, 1]), "Save")


@differs("cameleoline-cloak", having="6+", lacking=None)
def test_a_ranger_has_cover_in_the_open(table):
    return needs(shot_by(table, eldar("Ranger")), "Save")


@differs("witchblade", having="2+", lacking="5+")
def test_a_witchblade_wounds_on_a_two(table):
    return needs(fight(table, eldar("Farseer", "witchblade"), marines(), 4), "To wound")


def test_a_witchblade_triples_strength_against_armour():
    t = Table(eldar("Farseer", "witchblade"), land_raider(gap=2)).charge(0, 1, dice=[5, 1, 1])
    assert damage_rolls(t) == ["Glancing hit"]


@differs("singing-spear", having="2+", lacking="5+")
def test_a_singing_spear_is_thrown(table):
    return needs(table(eldar("Warlock", "singing-spear"), marines()).shoot(1, dice=[6] * 3), "To wound")


def blessed(table, *wargear, faces=(3, 3)):
    """A Farseer who has tried his first power on the Guardians beside him."""
    t = table([eldar("Farseer", *wargear), eldar("Guardian", at=(10, 28))], marines(at=(18, 28)))
    t.turn()
    return t.do("1", dice=faces) if t.pending.kind == "power" else t


def re_rolls_its_shots(table):
    t = blessed(table, "guide").do("end")
    while t.pending.kind != "shooter":
        t.do(t.pending.default)
    return dice(t.do([1]).do({"weapon": "best", "targets": [2]}, dice=[1] * 4), "Re-roll")


test_guide_is_cast_on_one_unit = differs("guide", having=2, lacking=0)(re_rolls_its_shots)
test_guided_shots_are_rolled_again = differs("guided", having=2, lacking=0)(re_rolls_its_shots)


def re_rolls_a_save_in_the_enemys_turn(table):
    t = table(eldar("Farseer", "fortune"), marines(gap=20)).turn(dice=[3, 3])
    if t.pending.kind == "power":
        t.do("0")
    while not (t.pending.kind == "shooter" and t.pending.player == 1):
        t.do("end")
    t.dice.clear()
    return t.do([1]).do({"weapon": "best", "targets": [0]}, dice=[6, 6, 1, 6])[0].wounds


test_fortune_lasts = differs("fortune", having=3, lacking=2)(re_rolls_a_save_in_the_enemys_turn)
test_the_fortunate_save_again = differs("fortunate", having=3, lacking=2)(re_rolls_a_save_in_the_enemys_turn)


@differs("spirit-stones", having="power", lacking="mover")
def test_spirit_stones_allow_a_second_power(table):
    return blessed(table, "guide", "fortune", "spirit-stones").pending.kind


@differs("runes-of-witnessing", having=1, lacking=0)
def test_runes_of_witnessing_drop_the_highest_die(table):
    return len(blessed(table, "guide", "runes-of-witnessing", faces=[6, 5, 2]).state.lasting)


@differs("ghosthelm", having=3, lacking=2)
def test_a_ghosthelm_wards_off_perils(table):
    return blessed(table, "guide", "ghosthelm", faces=[6, 6, 4, 6])[0].wounds


def duel(table, faces):
    t = table(eldar("Farseer", "mind-war", "shuriken-pistol"), marines(2)).phase("shooting")
    return t.do([2], dice=faces) if t.pending.kind == "duel" else t


@differs("mind-war", having=(True, False), lacking=(True, True))
def test_mind_war_picks_its_victim(table):
    t = duel(table, [3, 3, 1, 2])
    return t.alive(1), t.alive(2)


@differs("entranced", having="run", lacking="shoot")
def test_mind_war_is_instead_of_shooting(table):
    return duel(table, [3, 3, 1, 3]).do([0], dice=[1]).pending.kind


@differs("eldritch-storm", having=0, lacking=1)
def test_an_eldritch_storm_needs_no_roll_to_hit(table):
    return dice(table(eldar("Farseer", "eldritch-storm"), boyz()).shoot(1, dice=[3, 3, 1]), "to hit")


@differs("embolden", having=False, lacking=True)
def test_embolden_rolls_morale_again(table):
    unit = squad("eldar", model("Warlock", "embolden"), "Guardian", gap=30)
    return "fleeing" in table(marines(1, "lascannon"), unit).shoot(1, dice=[6] * 4 + [1] * 4)[1].tokens


@differs("enhance", having="2 × Guardian", lacking="Space Marine")
def test_enhance_quickens_the_unit(table):
    t = table(marines(), squad("eldar", "Guardian", model("Guardian", "enhance"), gap=0))
    return strikes_first(t.phase("assault", dice=[1] * 9))


@differs("bloody-handed", having=True, lacking=False)
def test_the_avatar_sways_a_combat(table):
    return any("Inspiring +1" in line for line in fight(table, eldar("Avatar"), marines()).log)


@differs("banshee-mask", having=False, lacking=True)
def test_a_banshee_does_not_wait_for_defenders_in_cover(table):
    t = table(guardsmen(at=(11.5, 24)), eldar("Howling Banshee", at=(9, 24)), terrain=[RUIN])
    t.charge(1, 0, dice=[1] * 9)
    return "Initiative 5." in t.log


@differs("plasma-grenades", having="Guardian", lacking="Guardsman")
def test_plasma_grenades_leave_it_to_initiative(table):
    t = table(guardsmen(at=(11.5, 24)), eldar("Guardian", "plasma-grenades", at=(9, 24)), terrain=[RUIN])
    return strikes_first(t.charge(1, 0, dice=[1] * 9))


@differs("mandiblaster", having=3, lacking=2)
def test_a_mandiblaster_is_one_more_attack(table):
    return dice(fight(table, eldar("Striking Scorpion"), marines()), "Scorpion")


@differs("powerblades", having=3, lacking=2)
def test_powerblades_are_one_more_attack(table):
    return dice(fight(table, eldar("Warp Spider Exarch", "powerblades"), marines()), "Exarch")


@differs("surprise-assault", having=4, lacking=3)
def test_a_surprise_assault_doubles_the_bonus_for_charging(table):
    return dice(fight(table, eldar("Dire Avenger Exarch", "surprise-assault"), marines(), charge=True), "Exarch")


@differs("executioner", having="3+", lacking="5+")
def test_an_executioner_adds_two_to_strength(table):
    return needs(fight(table, eldar("Dire Avenger", "executioner"), marines(), 4), "To wound")


@differs("laser-lance", having="3+", lacking="5+")
def test_a_laser_lance_has_strength_five(table):
    return needs(fight(table, eldar("Shining Spear"), marines(), 4), "To wound")


@differs("crushing-blow", having="3+", lacking="4+")
def test_a_crushing_blow_adds_to_strength(table):
    return needs(fight(table, eldar("Striking Scorpion Exarch", "crushing-blow"), marines(), 4), "To wound")


@differs("burning-fist", having=False, lacking=True)
def test_a_burning_fist_allows_no_save(table):
    return fight(table, eldar("Fire Dragon Exarch", "burning-fist"), marines(), 5).alive(1)


@differs("crack-shot", having=2, lacking=0)
def test_a_crack_shot_rolls_to_wound_again(table):
    return dice(table(eldar("Dark Reaper Exarch", "crack-shot"), marines()).shoot(1, dice=[6, 6] + [1] * 4), "Re-roll")


def shots(table, firer):
    return dice(table(firer, marines()).shoot(1, dice=[1] * 12), "to hit")


@differs("fast-shot", having=3, lacking=2)
def test_a_fast_shot_is_one_more(table):
    return shots(table, eldar("Dark Reaper Exarch", "fast-shot"))


@differs("paired-spinners", having=4, lacking=2)
def test_an_exarch_fires_two_spinners(table):
    return shots(table, eldar("Warp Spider Exarch", "second-death-spinner"))


@differs("implacable", having=5, lacking=2)
def test_a_wraithlord_fires_two_weapons_on_the_move(table):
    return shots(table, eldar("Wraithlord", "starcannon", "shuriken-catapult", "shuriken-catapult", tokens=MOVED))


@differs("anti-grav-platform", having="shooter", lacking="paused")
def test_a_platform_fires_on_the_move(table):
    return table(eldar("Platform Gunner", "starcannon", tokens=MOVED), marines()).phase("shooting").pending.kind


@differs("warp-jump-generator", having=(1, 4), lacking=(2, 10))
def test_a_warp_jump_loses_a_spider_on_a_double(table):
    t = table(eldar("Warp Spider", count=2), marines()).phase("assault", dice=[3, 3])
    while t.pending.kind != "paused":
        t.do(t.pending.default)
    return t.left(0), round(min(t[n].body.x for n in (0, 1)))


def breaks_off(table, unit):
    """Whether it is still fighting when its turn is over."""
    t = table(unit, [marines(gap=0), marines(gap=40)]).turn(dice=[1] * 40)
    while t.pending.kind != "break off" and t.state.notes["turn"] == (1,):
        t.do("end" if "end" in t.options else t.pending.default)
    if t.pending.kind == "break off":
        t.do("leave").do(t.pending.default)
    return t.fighting(0)


@differs("withdraw", having=[], lacking=[1])
def test_an_exarch_withdraws(table):
    return breaks_off(table, eldar("Warp Spider Exarch", "withdraw"))


@differs("wraithcannon", having=["Glancing hit"], lacking=[])
def test_a_wraithcannon_glances_anything_on_a_four(table):
    return damage_rolls(table(eldar("Wraithguard", "lasblaster"), land_raider()).shoot(1, dice=[6, 4, 1]))


@differs("lance", having=["Penetrating hit"], lacking=[])
def test_a_lance_counts_armour_as_twelve(table):
    return damage_rolls(table(eldar("Platform Gunner", "bright-lance"), land_raider()).shoot(1, dice=[6, 5, 1]))


@differs("haywire", having=["Glancing hit"], lacking=[])
def test_haywire_glances_on_a_two(table):
    return damage_rolls(table(eldar("Guardian", "haywire-grenades"), land_raider(gap=2)).charge(0, 1, dice=[2, 1]))


@differs("wraithsight", having=True, lacking=False)
def test_wraithguard_stand_idle_on_a_one(table):
    return "pinned" in table([eldar("Wraithguard"), eldar("Guardian")], marines(gap=30)).turn(dice=[1])[0].tokens


def test_a_warlock_guides_wraithguard():
    assert Table(squad("eldar", "Wraithguard", "Warlock"), marines(gap=30)).turn().pending.kind == "mover"


@differs("wraithbone-frame", having=False, lacking=True)
def test_wraithguard_take_two_places(table):
    places = [(10 + 1.1 * n, 24) for n in range(4)]
    t = table([eldar("Wraithguard", count=4, at=places), eldar("Falcon", at=(12, 28))], marines(gap=40)).move(0)
    return any("Falcon" in option.label for option in t.pending.legal_options)


@differs("holo-field", having=True, lacking=False)
def test_a_holo_field_takes_the_lower_die(table):
    return shot_by(table, eldar("Falcon", "holo-field"), faces=[6, 6, 4, 1]).alive(1)


def test_the_odds_allow_for_a_holo_field():
    """Strength 6 glances the Vyper on a 4. It falls to a 3 or a 5 or more then, and to anything but a 2 otherwise."""
    t = Table(marines(), eldar("Vyper", "holo-field"))
    odds = damage_odds(t.play, Blow("", 0, 6, t[0].body.point), t[1])
    assert sum(odds[each] for each in FATAL) == pytest.approx((11 / 36 + 2 * 27 / 36) / 6)


@differs("vectored-engines", having=True, lacking=False)
def test_vectored_engines_test_again(table):
    t = table(eldar("Vyper", "vectored-engines", at=(6, 24)), marines(gap=40), terrain=[RUIN | {"kind": "wood"}])
    return t.move(0, (10, 0), dice=[1, 2, 1, 1]).alive(0)


@differs("harvester-of-souls", having=0, lacking=2)
def test_maugan_ra_makes_reapers_fearless(table):
    unit = [eldar("Dark Reaper", count=2, gap=30), eldar("Maugan Ra", at=(42.5, 24), joins=1)]
    return dice(table(marines(1, "lascannon"), unit).shoot(1, dice=[6, 6, 1, 1]), "Morale")
