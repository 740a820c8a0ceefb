"""Leaders, Comms specialists and Veterans."""

from functools import partial

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GROT, GUARD, MARINE, NOB, Skirmish, model, wall
from wargame.editions.kill_team.command_points import command_points

leader = partial(model, specialism="Leader")
comms = partial(model, specialism="Comms")
veteran = partial(model, specialism="Veteran")

FOE = model(BOY, at=(15, 11))
FAR_FOE = model(BOY, at=(35, 11))


def aim(t, number=0):
    return t.until("shoot").act(number)


def rerolls(t):
    return [dice for label, *dice in t.rolls if label == "Re-roll"]


def nerve(table, *team, enemy=FAR_FOE, tactic=None):
    """The highest roll that passes each test, in a broken team that has lost three. A lone Guardsman's is 3."""
    lost = [model(GUARD, wounds=0)] * 3
    t = table([*team, *lost], enemy, phase="Morale", broken=[0], cp=(1 if tactic else 0, 0), dice=[1] * 4)
    rolls = (use(t, tactic) if tactic else t).finish().rolls
    return sorted(int(label.split()[1]) for label, *_ in rolls if label.startswith("Nerve"))


# Leader


@differs("resourceful", having=[1, 0], lacking=[0, 0])
def test_a_steady_leader_gives_a_command_point(table):
    return [table(leader(MARINE, has=has), FOE, phase="Start").cp() for has in ((), "shaken")]


@differs("bold", having=[], lacking=[3])
def test_a_bold_leader_passes_nerve_tests(table):
    return nerve(table, leader(GUARD, abilities=("bold",)))


@differs("inspiring", having=[[], [3]], lacking=[[3, 3], [3, 3]])
def test_an_inspiring_leader_steadies_itself_and_friends_within_three_inches(table):
    return [nerve(table, leader(GUARD, abilities=("inspiring",)), model(GUARD, gap=gap)) for gap in (3, 3.1)]


@differs("paragon", having=[[[2]], [], []], lacking=[[], [], []])
def test_friends_near_a_steady_paragon_re_roll_ones_to_hit(table):
    def shot(gap, has=()):
        team = [model(MARINE, "bolt-pistol"), leader(MARINE, abilities=("bold", "paragon"), gap=gap, has=has)]
        return rerolls(aim(table(team, model(BOY, at=(5, 17)))).attack("bolt-pistol", 2, dice=[1, 2]))

    return [shot(3), shot(3.1), shot(3, "shaken")]


@differs("tyrant", having=[[2], [3]], lacking=[[3], [3]])
def test_a_tyrant_adds_one_to_enemy_nerve_tests_within_six_inches(table):
    return [nerve(table, model(GUARD), enemy=leader(NOB, abilities=("bold", "tyrant"), gap=gap)) for gap in (6, 6.1)]


@differs("tactician", having=[1, 0], lacking=[0, 0])
def test_a_tactician_gains_a_command_point_on_a_five_after_a_tactic(table):
    def points(die):
        t = table(leader(MARINE, abilities=("inspiring", "tactician"), flesh=2), FOE, cp=(1, 0))
        return use(aim(t), "gritted-teeth", dice=[die]).cp()

    return [points(5), points(4)]


@differs("mentor", having=[[1]], lacking=[])
def test_a_mentor_lets_a_friend_re_roll_failed_hits(table):
    team = [model(MARINE, "bolt-pistol"), leader(MARINE, abilities=("inspiring", "mentor"), gap=3)]
    t = use(aim(table(team, model(BOY, at=(5, 17)))), "mentor")
    return rerolls(t.attack("bolt-pistol", 2, dice=[2, 1]))


def test_a_mentor_helps_one_friend_a_round_within_three_inches():
    def team(gap):
        return [model(MARINE), leader(MARINE, abilities=("inspiring", "mentor"), gap=gap)]

    enemy = model(GROT, at=(5, 20), has="shaken")
    assert "mentor" not in aim(Skirmish(team(3.1), enemy)).options
    t = use(aim(Skirmish(team(3), enemy)), "mentor").do("hold").act(1)
    assert t.pending.actor == 1
    assert "mentor" not in t.options


@differs("lead-by-example", having=(0, 0), lacking=(1, 1))
def test_lead_by_example_fights_with_a_friend_before_the_enemy(table):
    team = [leader(MARINE, "power-sword"), model(MARINE, "power-sword", at=(7.52, 11))]
    t = table(team, model(BOY, gap=0), phase="Fight", cp=(1, 0)).until("fight").act()
    use(t, "lead-by-example", "bearer").attack("close-combat-weapon", 2, dice=[1])
    return t.until("fight").pending.player, t.cp()


@differs("fire-on-my-target", having=(0, 0), lacking=(1, 1))
def test_fire_on_my_target_shoots_with_a_friend_before_the_enemy(table):
    t = aim(table([leader(MARINE, abilities=("bold",)), model(MARINE, at=(5, 14))], FOE, cp=(1, 0)))
    return use(t, "fire-on-my-target", "bearer").do("hold").pending.player, t.cp()


def test_the_friend_may_shoot_before_the_leader_and_must_be_within_three_inches():
    def chosen(y):
        return aim(Skirmish([leader(MARINE, abilities=("bold",)), model(MARINE, at=(5, y))], FOE, cp=(1, 0)))

    t = chosen(14).do("fire-on-my-target", "picked")
    assert [t.pending.actor, t.do("hold").pending.actor] == [1, 0]
    assert "fire-on-my-target" not in chosen(15.4).options


@differs("force-of-will", having=("3+", 0), lacking=("4+", 1))
def test_force_of_will_lifts_the_penalty_for_being_broken(table):
    team = [model(MARINE), leader(MARINE, abilities=("bold", "tyrant"), at=(5, 20))]
    t = use(table(team, FOE, phase="Start Shooting", broken=[0]), "force-of-will")
    return aim(t).card("boltgun", 2)["Hit"], t.cp()


# Comms


@differs("scanner", having="2+", lacking="3+")
def test_a_scanner_adds_one_to_a_friends_hit_rolls(table):
    t = aim(table([model(MARINE), comms(MARINE, gap=6)], model(BOY, at=(5, 20))))
    return use(t, "scanner").card("boltgun", 2)["Hit"]


def test_a_scanner_helps_one_friend_a_phase_within_six_inches():
    def chosen(gap, has=()):
        return aim(Skirmish([model(MARINE), comms(MARINE, gap=gap, has=has)], model(GROT, at=(5, 20), has="shaken")))

    assert "scanner" not in chosen(6.1).options
    assert "scanner" not in chosen(6, "shaken").options
    t = chosen(6).do("scanner", "hold").act(1)
    assert t.pending.actor == 1
    assert "scanner" not in t.options


@differs("expert", having=[1, 0], lacking=[0, 0])
def test_an_expert_gives_a_command_point_on_a_five(table):
    starts = [table(comms(MARINE, abilities=("expert",)), FOE, phase="Start", dice=[die]) for die in (5, 4)]
    return [command_points(t.scene, 0) for t in starts]


@differs("static-screech", having=["4+", "3+"], lacking=["3+", "3+"])
def test_static_screech_puts_off_enemies_within_six_inches(table):
    def hit(x):
        team = [model(MARINE), comms(MARINE, abilities=("static-screech",), at=(x, 11))]
        t = use(table(team, model(BOY, gap=0), phase="Fight", order=(1, 0)), "static-screech")
        return t.until("fight").act(2).card("choppa", 0)["Hit"]

    return [hit(13.5), hit(13.6)]


def test_static_screech_is_used_once_a_battle():
    t = Skirmish(comms(MARINE, abilities=("static-screech",)), FOE, phase="Fight Fight")
    assert t.do("static-screech").over


@differs("vox-ghost", having=[[2], [3]], lacking=[[3], [3]])
def test_a_steady_vox_ghost_lowers_every_enemys_leadership(table):
    def ghost(has):
        return [comms(BOY, abilities=("expert", "vox-ghost"), at=(38, 20), has=has), model(BOY, at=(38, 2))]

    return [nerve(table, model(GUARD), enemy=ghost(has)) for has in ((), "shaken")]


@differs("command-relay", having=[2, 0], lacking=[0, 0])
def test_a_command_relay_refunds_a_tactic_on_a_six(table):
    def points(die):
        t = table(comms(MARINE, abilities=("expert", "command-relay")), FOE, cp=(2, 0))
        return use(t, "decisive-shot", dice=[die]).cp()

    return [points(6), points(5)]


@differs("triangulator", having="free re-roll", lacking="shoot")
def test_a_triangulator_re_rolls_a_heavy_weapons_number_of_shots(table):
    team = [model(MARINE, "missile-launcher"), comms(MARINE, abilities=("static-screech", "triangulator"), at=(5, 20))]
    t = use(aim(table(team, FOE)), "triangulator")
    return t.attack("missile-launcher/frag", 2, dice=[1, 1]).pending.kind


@differs("rousing-transmission", having=[3, 4], lacking=[3, 3])
def test_rousing_transmission_counts_the_comms_specialist_as_close_to_its_friends(table):
    return nerve(table, comms(GUARD), model(GUARD, gap=10), tactic="rousing-transmission")


def test_rousing_transmission_does_not_count_the_comms_specialist_twice():
    assert nerve(Skirmish, comms(GUARD), model(GUARD, gap=2), tactic="rousing-transmission") == [4, 4]


@differs("scanner-uplink", having=("6+", "5+", 0), lacking=None)
def test_scanner_uplink_shoots_an_unseen_enemy_on_sixes_even_with_a_flamer(table):
    t = table(comms(MARINE, "flamer", abilities=("expert",)), model(BOY, gap=5), terrain=[wall(10)], cp=(2, 0))
    if aim(use(t, "scanner-uplink")).over:
        return None
    card = t.card("flamer", 1)
    return card["Hit"], card["Injury"], t.cp()


@differs("new-intelligence", having=(True, 0), lacking=(False, 1))
def test_new_intelligence_readies_a_friend_that_has_moved(table):
    team = [comms(MARINE, abilities=("expert", "vox-ghost")), model(MARINE, gap=12, has="moved")]
    t = table(team, FAR_FOE, phase="Movement", cp=(1, 0)).until("move").do("end").until("move").do("end")
    return "readied" in use(t, "new-intelligence", 1).finish()[1].tokens, t.cp()


# Veteran


@differs("grizzled", having=[], lacking=[1])
def test_a_veteran_ignores_penalties_to_leadership_and_nerve(table):
    enemies = [
        leader(NOB, abilities=("bold", "tyrant"), gap=3),
        comms(BOY, abilities=("expert", "vox-ghost"), at=(30, 5)),
    ]
    return nerve(table, veteran(GUARD), enemy=enemies)


@differs("practised", having=[[6]], lacking=[])
def test_a_practised_veteran_re_rolls_one_hit_or_wound_roll_a_round(table):
    t = aim(table(veteran(MARINE, abilities=("practised",)), FOE)).attack("boltgun", 1, dice=[1, 1, 6, 1])
    while t.pending.kind == "re-roll":
        t.do("practised:0")
    return rerolls(t)


@differs("seen-it-all", having=[[4], [3]], lacking=[[3], [3]])
def test_friends_within_three_inches_take_one_from_nerve_tests(table):
    return [nerve(table, veteran(GUARD, abilities=("seen-it-all",)), model(GUARD, gap=gap)) for gap in (3, 3.1)]


@differs("survivor", having="2+", lacking="3+")
def test_a_survivor_adds_one_to_its_saves(table):
    return aim(table(model(BOY), veteran(MARINE, abilities=("practised", "survivor"), gap=5))).card("slugga", 1)["Save"]


@differs("one-man-army", having=[1, 0], lacking=[0, 0])
def test_a_steady_one_man_army_has_a_command_point_of_its_own(table):
    def points(has):
        t = table(veteran(MARINE, abilities=("practised", "one-man-army"), has=has), FOE, phase="Start", round=2)
        return command_points(t.scene, 0, t[0])

    return [points(()), points("shaken")]


@differs("battle-scarred", having=[[2], [3]], lacking=[[3], [3]])
def test_a_scarred_veteran_lowers_enemy_leadership_within_six_inches(table):
    scarred = partial(veteran, NOB, abilities=("seen-it-all", "battle-scarred"))
    return [nerve(table, model(GUARD), enemy=scarred(gap=gap)) for gap in (6, 6.1)]


@differs("nerves-of-steel", having=[[1]], lacking=[])
def test_nerves_of_steel_re_rolls_failed_overwatch(table):
    steel = veteran(MARINE, "bolt-pistol", abilities=("seen-it-all", "nerves-of-steel"), gap=5)
    t = table(model(GUARD), steel, phase="Movement").do(0, "charge", [1], "overwatch")
    return rerolls(t.attack("bolt-pistol", 0, dice=[5, 1, 1, 1]))


@differs("adaptive-tactics", having=(11, 0), lacking=(5, 1))
def test_adaptive_tactics_moves_the_veteran_before_the_first_round(table):
    t = use(table(veteran(MARINE), FAR_FOE, phase="Start", cp=(1, 0)), "adaptive-tactics", (11, 11))
    return t[0].body.x, t.cp()


def test_adaptive_tactics_may_advance_and_is_used_once_and_only_in_the_first_round():
    t = Skirmish(veteran(MARINE), FAR_FOE, phase="Start", cp=(2, 0), dice=[3])
    assert t.do("adaptive-tactics", "advance").until("advance").do((14, 11)).over
    assert Skirmish(veteran(MARINE), FAR_FOE, phase="Start", cp=(2, 0), round=2).over


@differs("well-drilled", having=(True, "3+", 0), lacking=(False, "4+", 2))
def test_well_drilled_readies_a_veteran_as_if_it_had_not_moved(table):
    t = table(veteran(MARINE, "heavy-bolter", abilities=("seen-it-all",), has="moved"), FOE, cp=(2, 0))
    aim(use(t, "well-drilled"))
    return "readied" in t[0].tokens, t.card("heavy-bolter", 1)["Hit"], t.cp()


@differs("roll-with-the-hits", having=((1, 1), 0), lacking=("out", 1))
def test_roll_with_the_hits_leaves_one_injury_die(table):
    target = veteran(GUARD, abilities=("seen-it-all", "battle-scarred"), gap=9)
    t = aim(table(model(BOY, "rokkit-launcha"), target, cp=(0, 1)))
    t.attack("rokkit-launcha", 1, dice=[6, 6, 1, 6, 6])
    return use(t, "roll-with-the-hits").finish().health(1), t.cp(1)
