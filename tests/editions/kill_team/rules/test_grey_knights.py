from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import KNIGHT, MARINE, NOB, model


@differs("psyk-out", having=(1, 1), lacking=(1, 0))
def test_a_psyk_out_grenade_wounds_a_psyker_on_a_six_to_hit(table):
    return table(model(KNIGHT), model(KNIGHT, gap=5)).act().attack("psyk-out-grenade", 1, dice=[1, 6, 1]).health(1)


@differs("paired", having=["1", "2"], lacking=["1", "1"])
def test_two_falchions_add_an_attack(table):
    fights = [table(model(KNIGHT, *["nemesis-falchion"] * n), model(NOB, gap=0), phase="Fight") for n in (1, 2)]
    return [t.card("nemesis-falchion", 1)["Attacks"] for t in fights]


@differs("warding-stave", having=["5+", "6+"], lacking=["6+", "6+"])
def test_a_warding_stave_saves_on_five_in_the_fight_phase_only(table):
    warded = model(KNIGHT, "nemesis-warding-stave", gap=0)
    blow = table(model(NOB, "power-klaw"), warded, phase="Fight").card("power-klaw", 1)
    shot = table(model(NOB, "kustom-mega-blasta"), model(KNIGHT, "nemesis-warding-stave", gap=5)).act()
    return [blow["Save"], shot.card("kustom-mega-blasta", 1)["Save"]]


@differs("rites-of-banishment", having=(False, (1, 1)), lacking=(True, (1, 0)))
def test_rites_shorten_psybolt_and_strengthen_it_against_daemons(table):
    far = table(model(KNIGHT), model(NOB, gap=15), phase="Psychic")
    daemon = table(model(KNIGHT), model(NOB, gap=8), phase="Psychic", enemy_keywords=("DAEMON",))
    return not far.over, daemon.do(0, dice=[3, 3, 4, 1]).health(1)


@differs("daemon-hunters", having=(1, 0), lacking=(2, 0))
def test_failed_wounds_are_re_rolled_against_daemons(table):
    t = table(model(KNIGHT), model(NOB, gap=8), enemy_keywords=("DAEMON",)).act()
    return t.attack("storm-bolter", 1, dice=[6, 1, 1, 1, 2, 6, 1]).health(1)


@differs("psybolt-ammunition", having=("3+", "4+", "5+", 0), lacking=("4+", "3+", "5+", 1))
def test_psybolt_ammunition_improves_the_storm_bolter_alone(table):
    t = use(table(model(KNIGHT), model(MARINE, gap=5), cp=(1, 0)).act(), "psybolt-ammunition")
    card = t.card("storm-bolter", 1)
    return card["Wound"], card["Save"], t.card("frag-grenade", 1)["Wound"], t.cp()


@differs("heed-the-prognosticars", having=("2+", 0), lacking=("3+", 2))
def test_heed_the_prognosticars_improves_saves_for_the_round(table):
    t = use(table(model(MARINE), model(KNIGHT, gap=9), phase="Start Shooting", cp=(0, 2)), "heed-the-prognosticars")
    return t.until("shoot").act().card("boltgun", 1)["Save"], t.cp(1)


@differs("psychic-channelling", having=((1, 0), 0), lacking=((2, 0), 2))
def test_psychic_channelling_keeps_the_best_two_of_three_dice(table):
    t = table(model(KNIGHT), model(NOB, gap=8), phase="Psychic", cp=(2, 0)).do(0, dice=[1, 2, 3])
    return use(t, "psychic-channelling").finish().health(1), t.cp()
