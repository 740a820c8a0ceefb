"""The rules that act on shooting, saves, wounds and psychic tests, each with and without."""

from tests.army import boyz, differs, guardsmen, marines, model, squad

MOVED = {"moved": 300}
RUIN = {"kind": "ruin", "outline": [[18, 10], [30, 10], [30, 44], [18, 44]]}


def armed(weapon, *more, **others):
    return marines(1, weapon, *more, without=("boltgun",), **others)


def needs(t, words):
    return [label.split()[-1] for label, _ in t.rolls(words)]


def save(table, target, weapon="boltgun"):
    """What the target needs against one wound from the weapon."""
    target.gap = 15
    return needs(table(armed(weapon), target).shoot(1, dice=[6] * 3), "Save")


def fires_again(t):
    return t.phase("shooting").pending.kind == "shooter"


def penetration_dice(t):
    return len(t.rolls("penetration")[0][1])


@differs("linked", having=False, lacking=True)
def test_a_linked_weapon_rolls_a_miss_again(table):
    return table(armed("lascannon + twin-linked"), boyz()).shoot(1, dice=[1, 3, 2]).alive(1)


@differs("master-crafted", having=1, lacking=0)
def test_a_master_crafted_weapon_rolls_one_of_its_misses_again(table):
    t = table(armed("storm-bolter + master-crafted"), boyz()).shoot(1, dice=[1] * 4)
    return sum(len(dice) for _, dice in t.rolls("Re-roll"))


@differs("signum", having=1, lacking=0)
def test_a_signum_gives_its_whole_unit_one_re_roll(table):
    unit = squad("space-marines", model("Techmarine", "signum"), model("Space Marine", "lascannon"))
    t = table(unit, marines(gap=15)).shoot(2, dice=[1] * 4)
    return sum(len(dice) for _, dice in t.rolls("Re-roll"))


@differs("gets-hot", having=False, lacking=True)
def test_plasma_wounds_its_firer_on_a_one(table):
    return table(armed("plasma-gun"), boyz(gap=15)).shoot(1, dice=[1, 2]).alive(0)


@differs("jams", having=False, lacking=True)
def test_three_ones_destroy_an_assault_cannon(table):
    return fires_again(table(armed("assault-cannon"), boyz()).shoot(1, dice=[1, 1, 1]))


@differs("one-shot", having=False, lacking=True)
def test_a_hunter_killer_missile_fires_once(table):
    rhino = squad("space-marines", model("Rhino", "hunter-killer-missile", without=("storm-bolter",)))
    return fires_again(table(rhino, boyz()).shoot(1, dice=[1]))


@differs("melta", having=2, lacking=1)
def test_a_meltagun_has_two_dice_at_six_inches(table):
    t = table(armed("meltagun"), squad("imperial-guard", "Leman Russ", gap=6))
    return penetration_dice(t.shoot(1, dice=[3, 1, 1]))


@differs("anti-tank-shell", having=2, lacking=1)
def test_a_vanquisher_shell_has_two_dice(table):
    tank = squad("imperial-guard", model("Leman Russ Vanquisher", without=("storm-bolter",)), tokens=MOVED)
    return penetration_dice(table(tank, squad("imperial-guard", "Leman Russ")).shoot(1, dice=[4, 1, 1]))


@differs("sniper", having=(["2+"], ["4+"], 1), lacking=(["3+"], [], 0))
def test_a_sniper_hits_on_twos_wounds_on_fours_and_pins(table):
    t = table(armed("sniper-rifle"), boyz(5)).shoot(1, dice=[3, 4, 1, 1])
    return needs(t, "to hit"), needs(t, "To wound"), len(t.rolls("Pinning"))


@differs("inferno", having=[], lacking=["5+"])
def test_an_inferno_cannon_allows_no_cover_save(table):
    tank = squad("imperial-guard", model("Hellhound", without=("heavy-bolter",)))
    return needs(table(tank, boyz(), [RUIN]).shoot(1, dice=[6] * 3), "Save")


@differs("inferno", having=True, lacking=False)
def test_an_inferno_cannon_fires_at_speed(table):
    return fires_again(table(squad("imperial-guard", "Hellhound", tokens={"moved": 1000}), boyz()))


@differs("attack-bike", having=2, lacking=1)
def test_an_attack_bike_fires_two_weapons(table):
    return len(table(squad("space-marines", "Attack Bike"), boyz()).shoot(1, dice=[1] * 7).rolls("to hit"))


@differs("terminator-armour", having=True, lacking=False)
def test_a_terminator_fires_a_heavy_weapon_on_the_move(table):
    unit = squad("space-marines", model("Terminator", "assault-cannon", without=("storm-bolter",)), tokens=MOVED)
    return fires_again(table(unit, boyz()))


@differs("terminator-armour", having=["5+"], lacking=[])
def test_terminator_armour_has_an_invulnerable_save(table):
    return save(table, squad("space-marines", "Terminator"), "lascannon")


@differs("artificer-armour", having=["2+"], lacking=["3+"])
def test_artificer_armour(table):
    return save(table, marines(1, "artificer-armour"))


@differs("carapace-armour", having=["4+"], lacking=[])
def test_carapace_armour(table):
    return save(table, guardsmen(1, "carapace-armour"))


@differs("eavy-armour", having=["4+"], lacking=[])
def test_eavy_armour(table):
    return save(table, boyz(1, "eavy-armour"))


@differs("mega-armour", having=["2+"], lacking=[])
def test_mega_armour(table):
    return save(table, boyz(1, "mega-armour"))


@differs("conversion-field", having=["4+"], lacking=[])
def test_an_iron_halo(table):
    return save(table, marines(1, "iron-halo"), "lascannon")


@differs("refractor-field", having=["5+"], lacking=[])
def test_a_refractor_field(table):
    return save(table, guardsmen(1, "refractor-field"), "lascannon")


@differs("cybork-body", having=["5+"], lacking=[])
def test_a_cybork_body(table):
    return save(table, boyz(1, "cybork-body"), "lascannon")


@differs("speed-freeks", having=["5+"], lacking=[])
def test_warbikes_have_the_cover_of_their_dust(table):
    return save(table, squad("orks", "Warbiker"))


@differs("kustom-force-field", having=[["5+"], []], lacking=[[], []])
def test_a_force_field_covers_units_within_six_inches(table):
    def mek(y):
        return squad("orks", model("Mekboy", "kustom-force-field"), at=(26, y))

    return [needs(table(marines(), [boyz(gap=15), mek(y)]).shoot(1, dice=[6] * 3), "Save") for y in (30, 33)]


@differs("medi-pack", having=9, lacking=8)
def test_a_medic_ignores_one_failed_save(table):
    unit = squad("imperial-guard", model("Guardsman", count=9), "Medic", gap=15)
    return table(guardsmen(2), unit, skips=["casualties"]).shoot(2, dice=[6] * 4 + [1, 1]).left(1)


@differs("narthecium", having=[5, 4], lacking=[4, 4])
def test_an_apothecary_cannot_help_with_a_wound_that_kills_outright(table):
    unit = squad("space-marines", model("Terminator", count=4), model("Apothecary", "narthecium"), gap=15)
    return [table(armed(gun), unit).shoot(1, dice=[6, 6, 1]).left(1) for gun in ("boltgun", "multi-melta")]


@differs("bionics", having=1, lacking=0)
def test_bionics_get_a_casualty_up_on_a_six(table):
    t = table(armed("lascannon"), [marines(1, "bionics"), marines(at=(30, 30))]).shoot(1, dice=[6, 6])
    return t.turn(1, dice=[6])[1].wounds


@differs("psychic-attack", having=True, lacking=False)
def test_smite_needs_a_psychic_test(table):
    return table(squad("space-marines", "Librarian"), boyz()).shoot(1, dice=[5, 5]).alive(1)


@differs("unerring", having=[], lacking=["2+"])
def test_smite_needs_no_roll_to_hit(table):
    return needs(table(squad("space-marines", "Librarian"), boyz()).shoot(1, dice=[3, 3, 1]), "to hit")


@differs("psychic-hood", having=2, lacking=1)
def test_a_hood_stops_a_power(table):
    t = table(squad("space-marines", "Librarian"), squad("space-marines", model("Librarian", "psychic-hood")))
    return t.shoot(1, dice=[3, 3, 6, 1])[1].wounds
