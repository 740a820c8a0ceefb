from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, MARINE, Skirmish, barricade, model, wall

WARRIOR = "tau-empire/Shas'la"
BREACHER = "tau-empire/Breacher Shas'la"
PATHFINDER = "tau-empire/Pathfinder"
STEALTH = "tau-empire/Stealth Shas'ui"
TURRET = "tau-empire/DS8 Tactical Support Turret"
DRONE = "tau-empire/MV1 Gun Drone"


def counters(t, number):
    return t[number].tokens.get("markerlights", 0)


def marked(count, **more):
    target = model(MARINE, **more)
    target.tokens["markerlights"] = count
    return target


@differs("ion-overcharge", having=(1, 0), lacking=(2, 0))
def test_an_overcharged_ion_rifle_gives_one_mortal_wound_however_many_ones(table):
    t = table(model(STEALTH, "ion-rifle"), model(MARINE, gap=9)).act()
    return t.attack("ion-rifle/overcharge", 1, dice=[6, 1, 1, 1]).health(0)


@differs("markerlight", having=(1, True), lacking=(0, False))
def test_a_markerlight_marks_its_target_and_is_fired_alone(table):
    t = table(model(PATHFINDER), model(MARINE, gap=9)).act().attack("markerlight", 1, dice=[4])
    assert t.health(1) == (1, 0)
    return counters(t, 1), t.pending.player == 1


@differs("markerlight-counter", having=(1, 0), lacking=(0, 0))
def test_a_counter_lasts_for_the_phase(table):
    t = table(model(PATHFINDER), model(MARINE, gap=9)).act().attack("markerlight", 1, dice=[4])
    return counters(t, 1), counters(t.act(1).do("hold").finish(), 1)


@differs("markerlight-benefits", having=(["6+", "6+", "5+", "4+", "3+"], [1, 0]), lacking=(["6+"] * 5, [1, 1]))
def test_counters_add_up_their_benefits(table):
    def advanced(count):
        return table(model(PATHFINDER, has="advanced"), marked(count, gap=8), terrain=[barricade(13.2)]).act()

    def dice_left(count):
        t = table(model(WARRIOR, "pulse-pistol"), marked(count, gap=5)).act()
        return t.attack("pulse-pistol", 1, dice=[1, 2]).dice_left

    return [advanced(count).card("pulse-carbine", 1)["Hit"] for count in range(5)], [dice_left(0), dice_left(1)]


def test_two_counters_do_not_help_against_a_target_in_the_open():
    assert Skirmish(model(WARRIOR), marked(2, gap=9)).act().card("pulse-rifle", 1)["Hit"] == "4+"


def after_photon_grenade(table, target, weapon):
    t = table(model(WARRIOR), model(target, gap=5)).act().attack("photon-grenade", 1, dice=[2, 6, 6])
    assert t.health(1) == (1, 0)
    return t.act(1).card(weapon, 0)["Hit"]


@differs("photon-flash", having=("4+", "5+"), lacking=("3+", "5+"))
def test_a_photon_grenade_dazzles_only_infantry(table):
    return after_photon_grenade(table, MARINE, "boltgun"), after_photon_grenade(table, DRONE, "pulse-carbine")


@differs("photon-dazzled", having="5+", lacking="4+")
def test_a_dazzled_model_hits_less_often(table):
    return after_photon_grenade(table, GUARD, "lasgun")


@differs("smart-missiles", having="6+", lacking=None)
def test_smart_missiles_hit_an_unseen_target_on_sixes(table):
    t = table(model(WARRIOR, "smart-missile-system"), model(MARINE, gap=9), terrain=[wall(10)]).act()
    return None if t.over else t.card("smart-missile-system", 1)["Hit"]


@differs("for-the-greater-good", having=[True, False], lacking=[False, False])
def test_a_friend_within_six_inches_gives_supporting_fire(table):
    def supports(y):
        tau = [model(WARRIOR, gap=8, has="shaken"), model(WARRIOR, at=(14, y))]
        t = table(model(BOY), tau, phase="Movement").do(0, "charge", [1], dice=[6, 6])
        return t.pending.kind == "react" and "overwatch" in t.options

    return [supports(17), supports(19)]


@differs("bonding-knife-ritual", having=[False, True], lacking=[True, True])
def test_a_bonded_friend_within_three_inches_steadies_a_warrior(table):
    def shaken(gap):
        team = [model(WARRIOR, flesh=1), model(WARRIOR, gap=gap), model(WARRIOR, wounds=0), model(WARRIOR, at=(5, 20))]
        return "shaken" in table(team, model(BOY, gap=20), phase="Morale", dice=[6]).finish()[0].tokens

    return [shaken(3), shaken(3.1)]


@differs("support-turret", having=(False, [True, False]), lacking=(True, [True, True]))
def test_a_turret_cannot_move_and_is_removed_when_left_behind(table):
    def position():
        return table([model(WARRIOR), model(TURRET, gap=1)], model(BOY, gap=25), phase="Movement")

    after = [position().do(0, (x, 11)) for x in (4.1, 3.8)]
    assert after[1].health(1) != "out"
    return 1 in position().pending.models, [t[1].on_table for t in after]


@differs("camouflage-fields", having=("4+", "4+"), lacking=("3+", "3+"))
def test_a_stealth_suit_is_harder_to_shoot_and_to_fight(table):
    shot = table(model(MARINE), model(STEALTH, gap=9)).act().card("boltgun", 1)
    return shot["Hit"], table(model(BOY), model(STEALTH, gap=0), phase="Fight").card("choppa", 1)["Hit"]


@differs("target-lock", having=("4+", "5+"), lacking=("5+", "5+"))
def test_a_target_lock_helps_assault_weapons_but_not_heavy_ones(table):
    def hit(weapon, token):
        suit = model("tau-empire/Stealth Shas'vre", "burst-cannon", "markerlight", "target-lock", has=token)
        return table(suit, model(BOY, gap=8)).act().card(weapon, 1)["Hit"]

    return hit("burst-cannon", "advanced"), hit("markerlight", "moved")


def shot_beside_a_drone(table, y):
    tau = [model(WARRIOR, gap=5), model(DRONE, at=(11.1, y))]
    return table(model(MARINE, "bolt-pistol"), tau).act().attack("bolt-pistol", 1, dice=[6, 6, 1, 6])


@differs("saviour-protocols", having=((1, 0), "out"), lacking=("out", (1, 0)))
def test_a_drone_takes_the_hit(table):
    t = use(shot_beside_a_drone(table, 15), "saviour-protocols")
    return t.health(1), t.health(2)


def test_a_drone_saves_nobody_beyond_three_inches():
    assert shot_beside_a_drone(Skirmish, 15.3).health(1) == "out"


@differs("shield-generator", having="4+", lacking="none")
def test_a_shield_drone_has_an_invulnerable_save(table):
    t = table(model(MARINE, "meltagun"), model("tau-empire/MV4 Shield Drone", gap=9)).act()
    return t.card("meltagun", 1)["Save"]


@differs("guardian-fields", having=["5+", "6+", "none"], lacking=["none"] * 3)
def test_a_guardian_drone_shields_itself_and_friends_within_six_inches(table):
    tau = [
        model("tau-empire/MV36 Guardian Drone", at=(12, 11)),
        model(WARRIOR, at=(12, 18)),
        model(WARRIOR, at=(12, 3)),
    ]
    t = table(model(MARINE, "meltagun"), tau).act()
    return [t.card("meltagun", target)["Save"] for target in (1, 2, 3)]


@differs("gravity-wave-projector", having=["Charge 7+", "Charge 5+"], lacking=["Charge 5+"] * 2)
def test_a_gravity_wave_shortens_charges_from_within_twelve_inches(table):
    def needs(gap):
        tau = [model(WARRIOR, gap=5.5, has="shaken"), model("tau-empire/MV33 Grav-inhibitor Drone", gap=gap)]
        t = table(model(MARINE), tau, phase="Movement").do(0, "charge", [1], dice=[4, 4, 4])
        return t.until("charge").rolls[-1][0]

    return [needs(12), needs(12.1)]


@differs("pulse-accelerator", having=["4+", "5+"], lacking=["5+", "5+"])
def test_an_accelerator_within_three_inches_lengthens_a_pulse_rifle(table):
    def hit(y):
        tau = [model(WARRIOR), model("tau-empire/MV31 Pulse Accelerator Drone", at=(5, y))]
        return table(tau, model(BOY, gap=18)).act().card("pulse-rifle", 2)["Hit"]

    return [hit(15), hit(15.3)]


@differs("recon-suite", having=("4+", "4+"), lacking=("5+", "5+"))
def test_a_recon_drone_lets_a_pathfinder_ignore_cover(table):
    tau = [model(PATHFINDER), model("tau-empire/MB3 Recon Drone", at=(3, 15))]
    t = table(tau, model(MARINE, gap=8), terrain=[barricade(13.2)])
    card = (t.do(0) if t.pending.kind == "pick" else t).act().card("pulse-carbine", 2)
    return card["Hit"], card["Injury"]


@differs("uplinked-markerlight", having=(4, 0), lacking=(1, 2))
def test_an_uplink_places_more_counters(table):
    t = table(model(PATHFINDER), model(MARINE, gap=9), cp=(2, 0))
    t = use(t.until("shoot").act().attack("markerlight", 1, dice=[4]), "uplinked-markerlight", dice=[6])
    return counters(t.until("shoot"), 1), t.cp()


@differs("breach-and-clear", having=(0, 0), lacking=(1, 1))
def test_breach_and_clear_re_rolls_failed_wounds(table):
    t = table(model(BREACHER, "pulse-pistol"), model(MARINE, gap=5), terrain=[barricade(10.2)], cp=(1, 0)).act()
    use(t.attack("pulse-pistol", 1, dice=[6, 1, 2]), "breach-and-clear").until("shoot")
    return t.dice_left, t.cp()


def test_breach_and_clear_needs_an_obscured_target():
    t = Skirmish(model(BREACHER, "pulse-pistol"), model(MARINE, gap=5), cp=(1, 0)).act()
    assert "breach-and-clear" not in t.attack("pulse-pistol", 1, dice=[1]).options


@differs("recon-sweep", having=(12, 1), lacking=(5, 0))
def test_a_pathfinder_moves_in_place_of_shooting(table):
    t = use(table(model(PATHFINDER), model(MARINE, gap=15), cp=(1, 0)).act(), "recon-sweep", dice=[3, 4])
    if t.pending.kind == "extra move":
        assert t.why_not((12.2, 11))
        t.do((12, 11))
    return t[0].body.x, t.pending.player


@differs("stimulant-injector", having=((1, 0), 0), lacking=("out", 1))
def test_a_stimulant_injector_ignores_a_wound_on_a_five(table):
    t = table(model(MARINE, "bolt-pistol"), model(WARRIOR, gap=5), cp=(0, 1)).act()
    use(t.attack("bolt-pistol", 1, dice=[6, 6, 1, 5]), "stimulant-injector").until("shoot")
    return t.health(1), t.cp(1)
