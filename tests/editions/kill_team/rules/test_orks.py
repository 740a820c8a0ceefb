from tests.editions.kill_team.rules.cases import differs
from tests.skirmish import BOY, MARINE, NOB, barricade, model


@differs("unstable", having=(1, 0), lacking=(2, 0))
def test_a_mega_blasta_wounds_its_bearer_on_a_one(table):
    t = table(model(NOB, "kustom-mega-blasta"), model(MARINE, gap=9)).act()
    return t.attack("kustom-mega-blasta", 1, dice=[1]).health(0)


@differs("ere-we-go", having="charge", lacking="failed charge")
def test_orks_re_roll_failed_charges(table):
    t = table(model(BOY), model(MARINE, gap=9, has="shaken"), phase="Movement")
    return t.do(0, "charge", [1], dice=[1, 2, 4, 4]).pending.kind


@differs("sneaky-gits", having="5+", lacking="4+")
def test_an_obscured_kommando_is_harder_to_hit(table):
    return (
        table(model(MARINE), model("orks/Kommando", gap=10), terrain=[barricade(15.3)]).act().card("boltgun", 1)["Hit"]
    )
