"""Our names for what the catalogues call something else."""

from collections.abc import Iterable

from wargame.editions.foreign.matching import Names
from wargame.editions.third.armies import Entry, Faction

FACTIONS = {"Craftworld Eldar": "eldar", "Adepta Sororitas": "sisters-of-battle"}
IDLE = ("Squad", "Squadron", "Mob", "Brood", "Battery", "Battle Tank")
"""Words that a unit's name may have or lack."""

UNITS = {
    "Chaos Space Marine Veterans": "Chaos Veterans",
    "Chaos Space Marine Bikers": "Chaos Bikers",
    "Pink and Blue Horrors": "Horrors",
    "Flamers": "Flamers of Tzeentch",
    "Archon Lord": "Archon",
    "Dracon Lord": "Dracon",
    "Reaver Jetbike Squad": "Reavers",
    "Avatar of the Bloody-Handed God": "Avatar",
    "Mighty Champion": "Chaos Lord",
    "Exalted Champion": "Chaos Lord",
    "Command HQ": "Command Platoon",
    "Anti-tank Heavy Weapon Squad": "Anti-tank Squad",
    "Fire Support Heavy Weapon Squad": "Fire Support Squad",
    "Mortar Heavy Weapon Squad": "Mortar Squad",
    "Officio Assassinorum Operative": "Assassin",
    "Ordo Malleus Inquisitor": "Inquisitor",
    "Ordo Malleus Inquisitor Lord": "Inquisitor Lord",
    "Warlord Ghazghkull Mag Uruk Thraka": "Ghazghkull Thraka",
    "Warlord Nazdreg Ug Urdgrub": "Nazdreg",
    "Daemon Hunter Rhino": "Inquisitorial Rhino",
    "Daemon Hunter Chimera": "Inquisitorial Chimera",
    "Painboss's Bodyguard": "Cyborks",
}
VARIANTS = {
    "Assault Squad": ("Assault Squad on foot", "Remove Jump Packs"),
    "Battle Sisters Squad": ("Mounted Battle Sisters", "Fast Attack"),
    "Warrior Brood": ("Warrior Command Brood", "HQ"),
}
"""Another entry of ours, which a unit is if it has a selection or a category of this name."""
PARTS = {
    "Wave Serpent": "Wraithguard Serpent",
    "Rhino": "Inquisitorial Rhino",
    "Chimera": "Inquisitorial Chimera",
}
"""What a unit is called as a part of certain others."""
MODELS = {
    ("Big Gunz", "Big Gun Krew"): "Big Gun",
    ("Big Gunz", "Additional Crew"): "Grot Krew",
    ("Big Gunz", "Mekboyz"): "Battery Mek",
}
WARGEAR = {
    "Bolter": "Boltgun",
    "CCW": "Close combat weapon",
    "Dreadnought CCW": "Dreadnought close combat weapon",
    "Chaos Space Marine Bike": "bike",
    "Additional Death Spinner": "second-death-spinner",
    "Dual Bolt Pistols": "Twin bolt pistols",
    "Duel Bolt Pistols": "Twin bolt pistols",
    "Kombi Shoota/Rokkit Launcha": "Kombi-rokkit",
    "Kombi Shoota/Skorcha": "Kombi-skorcha",
    "Shootier": "Shootier shoota",
    "More Dakka": "Dakka shoota",
    "Bio-plasma Attack": "Bio-plasma",
    "Frag": "Frag spore mines",
    "Poison": "Poison spore mines",
    "Demolisher": "Demolisher cannon",
    "Whirlwind": "Whirlwind launcher",
    "Ripper Gun": "Rippa gun",
    "Master-Crafted Weapon": "Master-crafted",
    "Combi Bolter-Flamer": "Combi-flamer",
    "Bolter-flamer": "Combi-flamer",
    "Combi Bolter-Meltagun": "Combi-melta",
    "Bolter-meltagun": "Combi-melta",
    "Combi-meltagun": "Combi-melta",
    "Combi Bolter-Plasmagun": "Combi-plasma",
    "Bolter-plasma Gun": "Combi-plasma",
    "Combi-Plasma Gun": "Combi-plasma",
    "Combi Bolter-Grenade Launcher": "Combi-grenade launcher",
    "Bolter-grenade Launcher": "Combi-grenade launcher",
}
_NEARER = {"large-spinefists": "Spinefists", "warbike-big-shoota": "Twin-linked Big Shoota"}
"""What a name means in a unit that has this item."""
RULES = {
    "Fleet of Foot": "Fleet",
    "Fleet of Claw": "Fleet",
    "Fleet of Wing": "Fleet",
    "Tyranid Monstrous Creatures": "Monstrous creature",
}


def entries(faction: Faction) -> Names[Entry]:
    return Names(((entry.name, entry) for entry in faction.units), UNITS, (*IDLE, faction.name))


def wargear(faction: Faction | None, first: Iterable[str] = ()) -> Names[str]:
    """Where two items share a name, one of `first` is meant."""
    items = faction.wargear if faction else {}
    own = [key for key in first if key in items]
    nearer = [(name, key) for key, name in _NEARER.items() if key in own]
    keys = [*own, *items]
    return Names([*nearer, *((items[key].name, key) for key in keys), *((key, key) for key in keys)], WARGEAR)
