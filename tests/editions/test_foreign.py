import pytest

from wargame.editions.foreign.matching import Names
from wargame.editions.foreign.pieces import pieces
from wargame.editions.foreign.tree import Selection

OURS = [
    "Frag grenade",
    "Krak grenade",
    "Missile launcher",
    "Power armour",
    "Shas'ui",
    "Lash whip and bonesword",
    "Claw",
]
NAMES = Names((name, name) for name in OURS)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("FRAG  Grenades", "Frag grenade"),
        ("Missle Launcher (IA)", "Missile launcher"),
        ("Power Armor", "Power armour"),
        ("Shas’ui", "Shas'ui"),
        ("Bonesword & lash whip", "Lash whip and bonesword"),
        ("Shas'la", None),
        ("Rad grenade", None),
        ("Cyclone missile launcher", None),
    ],
)
def test_a_name_matches_through_spelling_but_never_by_a_guess(theirs, ours):
    assert NAMES.find(theirs) == ours


@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("Power armour, frag and krak grenades", ["Power armour", "Frag grenade", "Krak grenade"]),
        ("Lash whip and bonesword", ["Lash whip and bonesword"]),
        ("Pair of Claws", ["Claw", "Claw"]),
        ("Replace Fists w/ Claws", ["Claw"]),
        ("Claw & net", ["Claw", None]),
        ("Bread and butter", [None]),
    ],
)
def test_a_combined_name_is_split_and_paid_for_once(name, items):
    found = pieces(Selection(name, cost=7), NAMES.find)
    assert ([piece.item for piece in found], sum(piece.cost for piece in found)) == (items, 7)


def test_what_does_not_go_round_goes_to_one_model_after_another():
    gear = (Selection("Knife", number=3), Selection("Flamer", cost=4), Selection("Rifle", number=2))
    singles = Selection("Trooper", number=3, cost=30, children=gear).singles()
    assert [([child.name for child in each.children], each.total) for each in singles] == [
        (["Knife", "Flamer"], 14),
        (["Knife", "Rifle"], 10),
        (["Knife", "Rifle"], 10),
    ]
