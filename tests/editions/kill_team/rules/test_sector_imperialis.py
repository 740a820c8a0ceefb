from tests.editions.kill_team.rules.cases import differs
from tests.skirmish import BOY, MARINE, Skirmish, model

ON = {"switches": {"sector-imperialis": "on"}}
FLOOR = {
    "kind": "ruin",
    "outline": [[2, 8], [12, 8], [12, 14], [2, 14]],
    "floors": [{"outline": [[2, 8], [12, 8], [12, 14], [2, 14]]}],
}
MANHOLES = [{"kind": "manhole", "at": at} for at in ([6, 11], [28, 11], [31, 11])]


def test_the_environment_is_rolled_only_when_switched_on_and_two_results_add_nothing():
    assert not Skirmish(model(MARINE), model(BOY, gap=9), phase="Environment").rolls
    for face in (1, 6):
        assert not Skirmish(model(MARINE), model(BOY, gap=9), phase="Environment", dice=[face], **ON).state.lasting


@differs("abandoned-munitions", having=2, lacking=1)
def test_one_more_model_throws_a_grenade(table):
    marines = [model(MARINE, at=(5, y)) for y in (11, 9, 13)]
    t = table(marines, model(BOY, gap=3, has="shaken"), phase="Environment Shooting", dice=[2], **ON)
    for thrown in range(3):
        if t.act(thrown).why_not({"weapon": "krak-grenade", "targets": [3]}):
            return thrown
        t.attack("krak-grenade", 3, dice=[1])
    return 3


@differs("smoke-in-the-air", having="4+", lacking="3+")
def test_smoke_spoils_shooting(table):
    return (
        table(model(MARINE), model(BOY, gap=9), phase="Environment Shooting", dice=[3], **ON)
        .act()
        .card("boltgun", 1)["Hit"]
    )


@differs("trapped-floors", having=(1, 1), lacking=(1, 0))
def test_upper_floors_are_dangerous(table):
    t = table(
        model(MARINE, at=(6, 11, 3)),
        model(BOY, at=(30, 11)),
        phase="Environment Movement",
        terrain=[FLOOR],
        dice=[4],
        **ON,
    )
    return t.do(0, (8, 11, 3), dice=[1, 1]).health(0)


def beside_a_manhole(table, phase="Environment Movement"):
    return table(
        model(MARINE),
        model(BOY, at=(38, 20)),
        mission="covert-war",
        notes={"objective": (0,)},
        phase=phase,
        terrain=MANHOLES,
        dice=[5],
        **ON,
    ).do(0)


@differs("tunnels", having=True, lacking=False)
def test_a_model_beside_a_manhole_may_enter(table):
    return "tunnel" in beside_a_manhole(table).options


def test_it_counts_as_out_and_comes_up_next_round_within_24_inches():
    t = beside_a_manhole(Skirmish, "Environment Movement Morale End").do("tunnel", dice=[6, 6, 1, 1])
    assert not t[0].on_table
    t.until("arrive")
    assert "broken" in t.state.sides[0].counters
    assert t.state.round == 2
    assert t.why_not({"model": 0, "at": [32.5, 11]})
    assert t.do({"model": 0, "at": [27, 12]})[0].tokens.keys() >= {"moved"}
