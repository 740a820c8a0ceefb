from tests.skirmish import BOY, GROT, MARINE, Skirmish, model


def test_the_higher_2d6_has_the_initiative_and_ties_roll_again():
    t = Skirmish(model(MARINE), model(BOY, gap=20), phase="Initiative", dice=[3, 4, 5, 2, 1, 1, 1, 2])
    assert t.state.order == (1, 0)


def test_each_round_gives_a_command_point_and_the_first_more_to_the_smaller_force():
    def points(round):
        marines = [model(MARINE), model(MARINE, at=(5, 5))]
        t = Skirmish(marines, model(GROT, gap=20), phase="Round", round=round, dice=[6, 6, 1, 1])
        return t.cp(0), t.cp(1)

    assert points(0) == (1, 3)
    assert points(1) == (1, 1)


def test_the_round_ends_what_a_model_did_but_not_its_hurts():
    t = Skirmish(
        model(MARINE, flesh=1, has=("moved", "readied", "shaken")), model(BOY, gap=20), phase="End", dice=[6, 6, 1, 1]
    )
    assert t[0].tokens == {"flesh wounds": 1, "shaken": 1}


def test_a_tactic_is_used_once_a_phase_and_a_die_is_re_rolled_once():
    t = Skirmish(model(MARINE), model(BOY, gap=10, has="shaken"), cp=(5, 0)).until("shoot")
    t.act().attack("boltgun", 1, dice=[1, 2])
    assert t.do("tactical-re-roll:0", dice=[1]).over
    assert t.cp() == 4


def test_a_die_that_an_ability_re_rolled_cannot_be_bought_again():
    t = Skirmish(model(BOY), model(MARINE, gap=10, has="shaken"), phase="Movement", cp=(1, 0)).until("move")
    assert t.do(0, "charge", [1], dice=[1, 1, 1, 1]).pending.kind == "failed charge"


def test_a_re_roll_matters_only_for_a_last_wound_an_injury_or_a_failed_charge():
    t = Skirmish(model(MARINE), model(BOY, gap=15), cp=(1, 1)).act().attack("boltgun", 1, dice=[6, 6, 1, 1])
    offers = []
    while not t.over and t.pending.kind == "re-roll":
        offers.append((t.pending.player, t.pending.matters))
        t.do("pass")
    assert offers == [(0, False), (0, False), (1, True), (0, True)]


def test_two_decisive_tactics_roll_off():
    t = Skirmish(model(MARINE), model(BOY, gap=20), phase="Movement", cp=(1, 1))
    t.do("decisive-move", "decisive-move", dice=[2, 5])
    assert (t.pending.actor, t.do("stay").pending.actor) == (1, 0)


def test_a_re_roll_at_the_start_of_the_round_leaves_the_movement_phase_its_own():
    t = Skirmish(model(MARINE, specialism="Veteran"), model(BOY, gap=30), phase="Round", round=0, cp=(5, 0))
    t.do("adaptive-tactics", "advance", dice=[1]).do("tactical-re-roll:0", dice=[2]).do("stay", dice=[6, 6, 1, 1])
    assert t.until("move").do(0, "advance", dice=[1]).pending.kind == "re-roll"
