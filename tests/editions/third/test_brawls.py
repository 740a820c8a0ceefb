"""Mixed armies set down a few inches apart, and played on with random and default answers."""

from random import Random

from tests.army import Table, model, squad
from tests.conformance import check_bases
from wargame.editions.third.basics import fights, has, present, turn, units
from wargame.editions.third.contacts import pairs
from wargame.editions.third.holds import Hold, enter
from wargame.editions.third.sections import Section
from wargame.editions.third.words import Token

UNITS = {
    "orks": [
        [model("Ork Boy", count=29), model("Nob", "power-claw", "slugga")],
        [model("Ork Boy", count=7), model("Burna Boy", "burna", without=("slugga", "choppa"))],
        [model("Tankbusta", count=6)],
        [model("Gretchin", count=10), model("Slaver")],
        [model("Stormboy", count=6)],
        [model("Warbiker", count=3)],
        [model("Warboss", "big-choppa", "mega-armour")],
        [model("Killer Kan", count=2)],
        [model("Ork Dreadnought")],
        [model("Wartrukk")],
    ],
    "space-marines": [
        [model("Space Marine", "krak-grenades", count=7), model("Veteran Sergeant", "power-fist")],
        [model("Assault Marine", "melta-bombs", count=5)],
        [model("Terminator", count=4)],
        [model("Biker", count=3), model("Attack Bike")],
        [model("Chaplain", "bolt-pistol")],
        [model("Dreadnought")],
        [model("Rhino")],
        [model("Land Speeder")],
    ],
    "imperial-guard": [
        [model("Guardsman", count=8), model("Sergeant"), model("Commissar")],
        [model("Guardsman", count=10)],
        [model("Colonel", "power-weapon", without=("close-combat-weapon",)), model("Standard Bearer"), model("Medic")],
        [model("Ogryn", count=3)],
        [model("Rough Rider", count=5)],
        [model("Sentinel", count=2)],
        [model("Chimera")],
    ],
}
TERRAIN = [
    {"kind": "building", "at": [36, 4], "size": [4, 5], "storeys": 2, "roof": True},
    {"kind": "wood", "outline": [[34, 20], [42, 20], [42, 27], [34, 27]]},
]


def army(rng, side, count):
    faction, squads, y = rng.choice(sorted(UNITS)), [], 9.0
    for models in rng.sample(UNITS[faction], count):
        heads = sum(each.count for each in models)
        files, pitch = min(heads, 5), 1.7 if heads > 5 else 2.4
        x, y = rng.uniform(1.5, 4) + 2 * (heads == 1), y + 1.5 * (heads == 1)
        at = [(36 + (2 * side - 1) * (x + pitch * (n // files)), y + pitch * (n % files)) for n in range(heads)]
        if at[files - 1][1] > 45:
            break
        squads.append(squad(faction, *models, at=at))
        y += max(files * pitch, 4) + 0.5
    garrison = model(UNITS[faction][1][0].model, count=4)
    return [*squads, squad(faction, garrison, at=[(30 + 12 * side, 1 + 1.7 * n) for n in range(4)])]


def brawl(seed, count, turns):
    """Returns the kinds of decision that came up."""
    rng, checked, kinds = Random(seed), set(), []
    switches = {"voluntary-fall-back": "off" if seed % 3 else "on"}
    t = Table(army(rng, 0, count), army(rng, 1, count), TERRAIN, switches=switches)
    for side, storey in enumerate(rng.choice([(None, 0), (0, 1), (1, 0)])):
        if storey is not None:
            enter(t.play, present(t.play, units(t.play, side)[-1]), Hold(section=Section(0, storey)))
    t.play.dice.roll = lambda _, sides: rng.randint(1, sides)
    t.turn(seed % 2)
    start = now = turn(t.play)
    while (asked := t.pending) and now < start + turns:
        kinds.append(asked.kind)
        assert len(kinds) < 500 * turns, f"no end to {asked.kind}"
        if t.state.phase != "Assault" and "end" in t.options and rng.random() < 0.5:
            t.battle.answer("end")
        else:
            t.battle.answer(asked.sample(rng) if rng.random() < 0.3 else asked.default)
        if turn(t.play) != now:
            now = turn(t.play)
            check_bases(t.battle, checked)
            check_combats(t)
    return kinds


def check_combats(t):
    """A turn without a choice before its Assault phase is first seen in the midst of a combat."""
    if t.state.phase != "Movement":
        return
    for a, b in ((t.rules.units[a], t.rules.units[b]) for a, b in fights(t.play)):
        assert a.side != b.side
        assert pairs(t.play, a, b), f"{a.name} and {b.name} are locked without touching"
        assert not has(present(t.play, a) + present(t.play, b), Token.FLEEING)


def test_brawls_leave_no_overlaps_and_no_stuck_combats():
    kinds = {kind for seed in range(8) for kind in brawl(seed, count=4, turns=4)}
    assert {"charge", "pile in", "fall back", "follow up"} <= kinds
