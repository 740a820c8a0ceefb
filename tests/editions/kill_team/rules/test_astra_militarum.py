from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, GUARD, MARINE, NOB, barricade, model


def ordered(table, order, trooper=None, gap=9, dice=(), **more):
    """The trooper is model 0, the Leader 1 and the enemy 2."""
    leader = model("astra-militarum/Sergeant", "chainsword", at=(5, 3), specialism="Leader")
    return table([trooper or model(GUARD), leader], model(NOB, gap=gap, has="shaken"), **more).do(0, order, dice=dice)


@differs("vox-caster", having=[False, True], lacking=[True, True])
def test_a_steady_vox_caster_re_rolls_the_teams_nerve_tests(table):
    def shaken(order):
        team = [model(GUARD), model(GUARD, "vox-caster", at=(30, 3)), *(model(GUARD, wounds=0) for _ in range(2))]
        dice = [6, 1, 1] if order == 0 else [6, 6, 6]
        t = table(team, model(BOY, gap=20), phase="Morale", broken=[0]).do(order, dice=dice)
        return "shaken" in t[0].tokens

    return [shaken(0), shaken(1)]


@differs("voice-of-command", having=[(0,), None, None], lacking=[None, None, None])
def test_a_steady_leader_orders_another_model_within_twelve(table):
    def candidates(**leader):
        team = [model(GUARD), model("astra-militarum/Sergeant", at=(5, 3), **leader), model(GUARD, at=(19, 3))]
        t = table(team, model(BOY, gap=9))
        return t.pending.models if t.pending.kind == "pick" else None

    return [candidates(specialism="Leader"), candidates(), candidates(specialism="Leader", has="shaken")]


@differs("take-aim", having=("Re-roll", 2), lacking=("Hit 4+", 1, 2))
def test_take_aim_re_rolls_ones_to_hit(table):
    return ordered(table, "take-aim").act().attack("lasgun", 2, dice=[1, 2, 2]).rolls[-1]


@differs("bring-it-down", having=("Re-roll", 2), lacking=("Wound 5+", 1, 2))
def test_bring_it_down_re_rolls_ones_to_wound(table):
    return ordered(table, "bring-it-down").act().attack("lasgun", 2, dice=[6, 6, 1, 2, 2]).rolls[-1]


@differs("forwards-for-the-emperor", having=True, lacking=False)
def test_forwards_lets_it_shoot_after_an_advance(table):
    return not ordered(table, "forwards-for-the-emperor", model(GUARD, has="advanced")).over


@differs("get-back-in-the-fight", having=True, lacking=False)
def test_get_back_in_the_fight_lets_it_shoot_after_falling_back(table):
    return not ordered(table, "get-back-in-the-fight", model(GUARD, has="fell back")).over


@differs("move-move-move", having=("advance", True), lacking=("shoot", False))
def test_move_move_move_advances_instead_of_shooting(table):
    t = ordered(table, "move-move-move", dice=[3])
    return t.pending.kind, t.do(t.pending.default).over


@differs("fix-bayonets", having=(1, 0), lacking=(2, 0))
def test_fix_bayonets_fights_in_the_shooting_phase(table):
    return ordered(table, "fix-bayonets", gap=0, dice=[6, 6, 1]).health(2)


@differs("cunning-strategy", having=([0, 1], 0), lacking=([0], 2))
def test_cunning_strategy_orders_a_second_model_within_twelve(table):
    leader = model("astra-militarum/Sergeant", at=(5, 3), specialism="Leader")
    team = [model(GUARD), model(GUARD, at=(8, 3)), leader, model(GUARD, at=(19, 3))]
    t = table(team, model(BOY, gap=9), cp=(2, 0)).until("pick").do(0, "take-aim")
    use(t, "cunning-strategy", "bring-it-down")
    return [n for n in range(4) if "ordered" in t[n].tokens], t.cp()


@differs("defensive-stand", having=("5+", 0), lacking=("6+", 2))
def test_defensive_stand_hits_on_five_in_overwatch(table):
    t = table(model(BOY), model(GUARD, gap=6), phase="Movement", cp=(0, 2)).until("move").do(0, "charge", [1])
    return use(t, "defensive-stand").do("overwatch").card("lasgun", 0)["Hit"], t.cp(1)


@differs("get-down", having=("Hit 5+", 0), lacking=("Hit 4+", 1))
def test_get_down_makes_an_obscured_model_harder_to_hit(table):
    def shot(terrain):
        t = table(model(MARINE), model(GUARD, gap=10), terrain=terrain, cp=(0, 1))
        return t.act().attack("boltgun", 1, dice=[1, 1])

    assert "get-down" not in shot([]).options
    t = use(shot([barricade(15.3)]), "get-down")
    return t.rolls[0][0], t.cp(1)


@differs("reserves-of-courage", having=([False, True], 0), lacking=([True, True], 1))
def test_reserves_of_courage_tests_nerve_on_a_d3(table):
    def tested(die):
        team = [model(GUARD), *(model(GUARD, wounds=0) for _ in range(4))]
        t = table(team, model(BOY, gap=20), phase="Morale", broken=[0], cp=(1, 0), dice=[die])
        return use(t, "reserves-of-courage").finish()

    return ["shaken" in tested(die)[0].tokens for die in (4, 5)], tested(4).cp()
