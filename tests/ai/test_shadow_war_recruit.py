from random import Random

from tests.hive import Hive, boy, fighter, scout, veteran
from wargame.ai.matches import play_out
from wargame.ai.shadow_war.recruit import recruit
from wargame.editions.shadow_war import turns
from wargame.engine.battle import Battle
from wargame.files.setups import Choices
from wargame.table.geometry import gap


def played(t):
    """The recruit answers until the phase is over."""
    while t.pending.kind != "paused":
        t.do(recruit(t.battle.view(t.pending.player), Random(0)))
    return t


def test_it_runs_at_an_enemy_that_is_out_of_range():
    t = played(Hive(veteran("lasgun"), boy(gap=34)).phase("movement"))
    assert round(gap(t[0].body, t[1].body)) == 26


def test_a_heavy_weapon_with_a_target_stands_still():
    t = played(Hive(fighter("space-marine-scouts", "Scout Gunner", "heavy-bolter"), boy(gap=20)).phase("movement"))
    assert t[0].body.point == (10, 24, 0)


def test_it_charges_when_that_pays_and_not_otherwise():
    nob = fighter("orks", "Boss Nob", "power-klaw", gap=5)
    assert played(Hive(veteran("lasgun"), nob).phase("movement", 1)).engaged(1) == [0]
    assert played(Hive(veteran("lasgun"), nob).phase("movement", 0)).engaged(0) == []


def test_it_holds_a_flamer_that_would_burn_its_own_leader():
    team = [
        fighter("astra-militarum", "Special Weapons Operative", "flamer"),
        fighter("astra-militarum", "Veteran Sergeant", at=(16.5, 24.6)),
    ]
    assert played(Hive(team, scout(at=(17.9, 23.9)), skips=["ability"]).phase("shooting")).lot(1) == "fine"


def test_raiders_can_do_their_task_and_get_away():
    rules = Choices(
        "shadow-war", "the-raid", ["necrons", "orks"], ["recruit", "random"], switches={"attacker": "first"}
    ).rules()
    endings = []
    for seed in range(4):
        play_out(battle := Battle(rules, seed))
        endings.append((battle.result.winner, any("left by" in model.tokens for model in battle.state.models)))
    assert (0, True) in endings


def test_only_a_battle_without_people_is_drawn_after_forty_rounds():
    def after_round_forty(*players):
        t = Hive(scout(), boy(gap=30))
        t.rules.setup = t.rules.setup.model_copy(update={"players": players})
        t.state.round = 40
        t.steps(turns.start_turn(0))
        return t.state.round, t.state.result and t.state.result.winner, t.pending is None

    assert after_round_forty("recruit", "random") == (40, None, True)
    assert after_round_forty("human", "recruit") == (41, None, False)
