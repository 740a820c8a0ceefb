"""Kill Team Fight, and what all the missions share. The other missions' tests take their helpers from here."""

from random import Random

import pytest

from tests.hive import Hive, boy, differs, fighter, scout, veteran
from wargame.editions.shadow_war.preparation import first_turn
from wargame.editions.shadow_war.rules import ShadowWar
from wargame.editions.shadow_war.words import Token
from wargame.engine.battle import Battle
from wargame.engine.state import Status
from wargame.table.battlefield import Battlefield

MISSIONS = ("kill-team-fight", "scavengers", "hit-and-run", "the-raid", "ambush", "rescue")
TOP, RIGHT, BOTTOM, LEFT = range(4)
FIRST_ATTACKS = {"attacker": "first"}


def row(make, count, y, **more):
    return [make(at=(4 + 3 * n, y), **more) for n in range(count)]


def put(t, model, *at, dice=()):
    return t.do({"model": model, "at": list(at)}, dice=dice)


def may_stand(t, model, *at):
    return not t.pending.why_not({"model": model, "at": list(at)})


def until(t, kind, player=None, dice=()):
    """Takes the suggested answers up to a decision of this kind."""
    t.dice += dice
    while t.pending.kind != kind or player not in (None, t.pending.player):
        t.do(t.pending.default)
    return t


def out(t, *numbers):
    for number in numbers:
        t[number].status = Status.OUT
    return t


def winner(t):
    return t.state.result.winner if t.state.result else "nobody yet"


@pytest.mark.parametrize(("dice", "low"), [([2, 5], 0), ([5, 2], 1), ([3, 3, 6, 1], 1)])
def test_the_low_scorer_picks_an_edge_and_sets_up_first(dice, low):
    t = Hive(scout(), boy()).prepare(dice)
    assert (t.pending.kind, t.pending.player) == ("edge", low)
    assert t.do(str(TOP)).pending.models == (low,)


def test_teams_set_up_within_eight_inches_of_opposite_edges():
    t = Hive(veteran(), veteran()).prepare([1, 2]).do(str(TOP))
    assert [may_stand(t, 0, 24, y) for y in (0.2, 1, 7.5, 7.6, 44)] == [False, True, True, False, False]
    put(t, 0, 24, 4)
    assert [may_stand(t, 1, 24, y) for y in (4, 40.4, 40.5)] == [False, False, True]


def test_the_whole_of_one_team_is_set_up_before_the_other():
    t = put(Hive(row(scout, 2, 4), boy()).prepare([1, 2]).do(str(LEFT)), 1, 4, 4)
    assert t.pending.models == (0,)


@pytest.mark.parametrize(("dice", "first"), [([4, 3], 0), ([3, 4], 1), ([2, 2, 1, 6], 1)])
def test_the_winner_of_a_roll_off_takes_the_first_turn(dice, first):
    t = until(Hive(scout(), boy()).prepare([1, 2]), "move", dice=dice)
    assert (t.pending.player, t.state.round, t.dice) == (first, 1, [])


def autarch():
    return fighter("craftworld-eldar", "Autarch", at=(4, 4))


@differs("superb-strategy", having=0, lacking=1)
def test_an_autarch_rolls_again_for_the_first_turn(hive):
    return hive(autarch(), boy(at=(44, 44))).steps(first_turn(), dice=[1, 4, 6]).state.order[0]


@pytest.mark.parametrize(("die", "first"), [(3, 1), (4, 0)])
def test_an_autarch_overrules_a_missions_first_turn_on_a_four(die, first):
    t = Hive(autarch(), boy(at=(44, 44)))
    t.state.notes["first turn"] = (1,)
    assert until(t.steps(first_turn(), dice=[die]), "move").pending.player == first


def test_a_team_with_nobody_standing_has_lost():
    assert winner(Hive(scout("boltgun"), boy()).shoot("boltgun", dice=[5, 5, 6])) == 0


def test_a_deathmark_that_is_still_to_come_keeps_its_team_in_the_battle():
    t = Hive(scout("boltgun"), [fighter("necrons", "Warrior"), fighter("necrons", "Deathmark", at=(40, 40))])
    t[2].status = Status.WAITING
    t.shoot("boltgun", dice=[5, 5, 1, 6])
    assert (t.lot(1), winner(t)) == ("out", "nobody yet")


@pytest.mark.parametrize(
    ("mission", "dice", "side"), [("hit-and-run", [5, 2], 0), ("the-raid", [2, 5], 1), ("ambush", [1, 1, 2, 5], 1)]
)
def test_the_higher_roll_attacks(mission, dice, side):
    t = Hive(row(scout, 3, 4), row(boy, 3, 40), mission=mission).prepare(dice)
    assert (t.state.notes["attacker"], t.pending.player) == ((side,), 1 - side)


def team(faction, *models):
    return [fighter(faction, model, at=(4 + 3 * n, 4)) for n, model in enumerate(models)]


ODD_TEAMS = {
    "a Solitaire": team("harlequins", "Troupe Master", "Player", "Player"),
    "Deathmarks and a leader": team("necrons", "Appointed Immortal", "Deathmark", "Deathmark"),
    "Deathmarks alone": team("necrons", "Deathmark", "Deathmark"),
    "a platform": team("craftworld-eldar", "Dire Avenger Exarch", "Guardian Defender Gunner", "Heavy Weapon Platform"),
    "one fighter": team("orks", "Boy"),
}


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("odd", ODD_TEAMS)
@pytest.mark.parametrize("mission", MISSIONS)
def test_odd_teams_get_through_two_rounds_on_a_small_bare_table(mission, odd, side):
    sides = [row(lambda **at: scout("boltgun", **at), 2, 40)] * 2
    sides[side] = ODD_TEAMS[odd]
    switches = FIRST_ATTACKS | {"caches": str(int(odd == "a Solitaire"))}
    setup = Hive(*sides, mission=mission, switches=switches).rules.setup
    rules = ShadowWar(setup.model_copy(update={"battlefield": Battlefield(name="Bare", size=(24, 24), terrain=[])}))
    battle, rng = Battle(rules, side), Random(side)
    for _ in range(500):
        if not (asked := battle.pending) or battle.state.round > 2:
            break
        assert not asked.why_not(asked.default)
        hired = "solitaire" if asked.player == side else "pass"
        battle.answer(hired if asked.kind == "hire" else asked.sample(rng))
    assert battle.result or battle.state.round > 2
    if odd == "a Solitaire":
        team_mates = [m for m in battle.state.models if m.side == side and rules.card(m.card).fights][:-1]
        assert sum(Token.ABSENT not in m.tokens for m in team_mates) == (mission == "rescue" and side == 0)
