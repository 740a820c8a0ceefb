"""Each rule that acts on movement, transport or vehicle damage, with it and without."""

from tests.army import boyz, differs, guardsmen, marines, model, squad
from tests.editions.third.motors import FAR, astartes, band, guard, hit, ork, results
from wargame.editions.third.holds import bulk
from wargame.editions.third.volleys import usable, weapons_allowed

ENEMY, WOODS = boyz(at=FAR), [band(5, 30)]


@differs("smoke-launchers", having="Glancing hit", lacking="Penetrating hit")
def test_smoke_launchers(table):
    t = table(astartes("Rhino", "smoke-launchers"), guardsmen(1, "lascannon", without=["lasgun"])).aim()
    t.do("smoke" if "smoke" in t.options else "hold").shoot(0, [6, 6, 1], shooter=1)
    return t.rolls("ing hit")[0][0]


@differs("extra-armour", having={"shaken"}, lacking={"shaken", "stunned"})
def test_extra_armour(table):
    return results(hit(table(astartes("Rhino", "extra-armour"), ENEMY), "glancing", 3))


@differs("dozer-blade", having=[set(), {"immobile"}], lacking=[{"immobile"}] * 2)
def test_a_dozer_blade_helps_up_to_six_inches(table):
    tables = {inches: table(astartes("Rhino", "dozer-blade"), ENEMY, WOODS) for inches in (6, 7)}
    return [results(t.move(0, (inches, 0), dice=[1, 2])) for inches, t in tables.items()]


@differs("move-through-cover", having=15, lacking=12)
def test_move_through_cover(table):
    return table(astartes("Scout"), ENEMY, WOODS).move(0, (6, 0), dice=[1, 2, 5])[0].body.x


@differs("rough-riding", having=True, lacking=False)
def test_rough_riding(table):
    return table(astartes("Scout Biker"), ENEMY, WOODS).move(0, (12, 0), dice=[1, 2]).alive(0)


@differs("bulky", having=6, lacking=3)
def test_ogryns_are_bulky(table):
    t = table(guard("Ogryn", count=3), ENEMY)
    return bulk(t.play, t.state.models[:3])


@differs("terminator-armour", having=False, lacking=True)
def test_terminators_take_two_places(table):
    t = table([astartes("Razorback"), astartes("Terminator", count=4, at=(13.5, 21.5), spacing=0)], ENEMY)
    return "board 0" in t.move(1).options


@differs("inferno", having=["inferno-cannon"], lacking=[])
def test_an_inferno_cannon_fires_at_speed(table):
    t = table(guard("Hellhound"), ENEMY).move(0, (12, 0))
    return [arms.item for arms in usable(t.play, t[0])]


@differs("fuel-tanks", having={"wreck"}, lacking={"immobile"})
def test_fuel_tanks(table):
    return results(hit(table(guard("Hellhound"), ENEMY), "glancing", 4))


@differs("track-guards", having={"shaken", "stunned"}, lacking={"immobile"})
def test_track_guards(table):
    return results(hit(table(guard("Chimera", "track-guards"), ENEMY), "glancing", 4, 4))


@differs("armour-plates", having=set(), lacking={"wreck"})
def test_armour_plates(table):
    return results(hit(table(ork("Wartrukk", "armour-plates"), ENEMY), "glancing", 6))


@differs("bailin-out", having=True, lacking=False)
def test_bailin_out(table):
    t = table([ork("Wartrukk"), ork("Trukk Boy", aboard=0, rules=("bailin-out",))], marines(at=FAR))
    return hit(t, "glancing", 6, 5, 1).alive(1)


@differs("mega-armour", having=12, lacking=16)
def test_mega_armour_makes_all_ground_difficult(table):
    return table(ork("Nob", "mega-armour"), ENEMY).move(0, (6, 0), dice=[1, 2])[0].body.x


@differs("mega-boosta", having=15, lacking=12)
def test_mega_boosta(table):
    t = table(squad("orks", model("Nob", "mega-armour", "mega-boosta")), ENEMY)
    return t.move(0, (6, 0), dice=[1, 2, 5, 1])[0].body.x


@differs("red-paint-job", having=(13, 1), lacking=(12, 0))
def test_a_red_paint_job_adds_an_inch_that_does_not_count(table):
    t = table(ork("Battlewagon", "red-paint-job"), ENEMY).move(0)
    most = t.pending.march.allowance
    t.do({"places": [[0, 17, 24, 0]]})
    return most, weapons_allowed(t.play, t[0])


def after_a_quiet_turn(table, unit, die):
    t = table(unit, ENEMY).phase("shooting", dice=[die])
    return results(t)


@differs("grot-riggers", having=set(), lacking={"immobile"})
def test_grot_riggers(table):
    return after_a_quiet_turn(table, ork("Wartrukk", "grot-riggers", tokens=["immobile"]), 4)


@differs("field-repair", having=set(), lacking={"immobile"})
def test_field_repair(table):
    return after_a_quiet_turn(table, astartes("Rhino", tokens=["immobile"]), 6)
