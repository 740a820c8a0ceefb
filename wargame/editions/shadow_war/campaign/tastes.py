"""What the computer likes its fighters to gain."""

from wargame.editions.shadow_war.cards import Card
from wargame.editions.shadow_war.recruitment import points
from wargame.editions.shadow_war.words import Sort

_ANYONE = {"W": 9, "T": 7, "M": 4, "I": 3, "scavenger": 7, "medic": 6, "evade": 7, "dodge": 5, "true-grit": 5}
_ANYONE |= {"nerves-of-steel": 5, "iron-will": 4, "survivor": 4, "killer-reputation": 4, "armourer": 4}
_SHOOTERS = _ANYONE | {"BS": 9, "ballistic-training": 9, "marksman": 10, "fast-shot": 8, "crack-shot": 6}
_SHOOTERS |= {"ammo-hound": 6, "hip-shooting": 4, "ambush": 3}
_BRAWLERS = _ANYONE | {"WS": 9, "weapon-training": 9, "A": 7, "S": 6, "step-aside": 9, "sprint": 8, "block": 6}
_BRAWLERS |= {"berserk-charge": 6, "combat-master": 5, "disarm": 6, "feint": 5, "iron-jaw": 6, "bodycheck": 5}
_BRAWLERS |= {"crushing-blow": 4, "headbutt": 4, "counter-attack": 4, "infiltration": 6, "killer-reputation": 7}


def liking(of: Card, gain: str) -> int:
    """For a characteristic, or the id of a skill or an item."""
    if gain == "fast-shot" and of.sorts.isdisjoint((Sort.PISTOL, Sort.BASIC)):
        return 0
    return (_SHOOTERS if of.has_long_gun else _BRAWLERS).get(gain, 2)


def promise(of: Card) -> float:
    """The dearest fighters gain most by an advance, but it does not all go to one."""
    return points(of) / (2 + len(of.gains))
