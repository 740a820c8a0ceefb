from functools import partial

from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, MARINE, NOB, Skirmish, barricade, model, patch, wall

scout = partial(model, MARINE, specialism="Scout")

FAR_FOE = model(BOY, at=(35, 11))


def moving(table, mover, cp=0, **more):
    return table(mover, FAR_FOE, phase="Movement", cp=(cp, 0), **more).until("move").act()


def rerolls(t):
    return [dice for label, *dice in t.rolls if label == "Re-roll"]


def advance(t):
    """How far it may go after a 1, and a 5 if it can roll again."""
    t.do("advance", dice=[1, 5])
    return (t.do("again") if t.pending.kind == "free re-roll" else t).until("advance").pending.reach.allowance


@differs("swift", having=11, lacking=7)
def test_a_scout_may_re_roll_its_advance(table):
    return advance(moving(table, scout()))


@differs("forward-scout", having=(1, 0), lacking="out")
def test_a_forward_scout_passes_dangerous_terrain_tests(table):
    t = moving(table, scout(abilities=("forward-scout",)), terrain=[patch("dangerous", 7, 12)])
    return t.do((8.5, 11), dice=[1, 6]).health(0)


@differs("skirmisher", having=["4+", "3+", "3+", "4+"], lacking=["3+", "3+", "3+", "4+"])
def test_a_steady_skirmisher_in_the_open_is_harder_to_hit_from_beyond_twelve_inches(table):
    def hit(gap, has=(), terrain=()):
        target = scout(abilities=("forward-scout", "skirmisher"), gap=gap, has=has)
        return table(model(MARINE, "heavy-bolter"), target, terrain=terrain).act().card("heavy-bolter", 1)["Hit"]

    return [hit(12.1), hit(12), hit(12.1, has="shaken"), hit(12.1, terrain=[barricade(17.4)])]


def spotted(table, y, abilities, has=(), cp=0):
    """A Marine has a Nob in its sights, and the Scout stands to one side of the Nob."""
    team = [model(MARINE, "bolt-pistol"), scout(abilities=abilities, at=(11, y), has=has)]
    return table(team, model(NOB, at=(11, 11)), cp=(cp, 0))


def roll_a_one(t):
    return rerolls(t.until("shoot").act().attack("bolt-pistol", 2, dice=[1, 2]))


@differs("vanguard", having=[[[2]], [], []], lacking=[[], [], []])
def test_ones_to_hit_are_re_rolled_against_enemies_within_six_inches_of_a_steady_vanguard(table):
    cases = ((18.2, ()), (18.4, ()), (18.2, "shaken"))
    return [roll_a_one(spotted(table, y, ("forward-scout", "vanguard"), has)) for y, has in cases]


@differs("observer", having=[0, 1], lacking=[1, 1])
def test_an_observer_picks_a_second_strategy_on_a_four(table):
    def next_to_choose(die):
        t = table(scout(abilities=("pathfinder", "observer")), FAR_FOE, phase="Scouting", dice=[die])
        return t.do("disarm-traps").pending.player

    return [next_to_choose(4), next_to_choose(3)]


@differs("quick-march", having=(8, 0), lacking=(6, 1))
def test_quick_march_costs_a_command_point(table):
    t = use(moving(table, scout(), cp=1), "quick-march", "long-stride")
    return t.pending.reach.allowance, t.cp()


@differs("long-stride", having=8, lacking=6)
def test_quick_march_may_add_two_inches(table):
    return moving(table, scout(), cp=1).do("quick-march", "long-stride").pending.reach.allowance


@differs("second-wind", having=11, lacking=7)
def test_quick_march_may_re_roll_an_advance(table):
    """Swift is taken away, as it gives every Scout the same re-roll."""
    without = ("swift", *getattr(table, "keywords", {}).get("without", ()))
    return advance(moving(table, scout(), cp=1, without=without).do("quick-march", "second-wind"))


@differs("marked-positions", having=([[2]], 0), lacking=([], 1))
def test_marked_positions_re_rolls_ones_to_hit_an_enemy_near_the_scout(table):
    t = use(spotted(table, 18.2, ("pathfinder",), cp=1), "marked-positions")
    return roll_a_one(t), t.cp()


def test_marked_positions_needs_an_enemy_within_six_inches():
    assert "marked-positions" not in spotted(Skirmish, 18.4, ("pathfinder",), cp=1).options


def behind_a_wall(table, enemy=FAR_FOE):
    mover = scout(abilities=("pathfinder", "explorer"))
    return table(mover, enemy, phase="Movement", cp=(2, 0), terrain=[wall(10, height=9)])


@differs("move-unseen", having=(23, True, 0), lacking=(5, False, 2))
def test_move_unseen_sets_the_scout_up_again_as_if_it_had_advanced(table):
    t = use(behind_a_wall(table), "move-unseen", {"model": 0, "at": [23, 11, 0]})
    return t[0].body.x, "advanced" in t[0].tokens, t.cp()


def test_move_unseen_stays_within_eighteen_inches_and_over_three_from_the_enemy():
    t = use(behind_a_wall(Skirmish, model(BOY, at=(20, 18))), "move-unseen")
    refused = [bool(t.why_not({"model": 0, "at": [*at, 0]})) for at in ([23.1, 11], [20, 13.8], [20, 13.7])]
    assert refused == [True, True, False]


def test_vanguard_helps_only_the_scouts_own_side_in_a_battle_of_three():
    scout = model(MARINE, specialism="Scout", abilities=("forward-scout", "vanguard"))
    rival = model(MARINE, at=(9, 20), specialism="Scout")

    def reasons(order, shooter):
        t = Skirmish(scout, rival, model(BOY, gap=4, has="shaken"), order=order).act(shooter)
        return " ".join(reason for line in t.pending.forecast("boltgun", 2).lines for reason in line.reasons)

    assert "Vanguard" in reasons((0, 1, 2), 0)
    assert "Vanguard" not in reasons((1, 0, 2), 1)
