"""Setting up terrain in Shadow War, where every mission has the players take turns."""

from collections.abc import Sequence
from random import Random

from wargame.editions.shadow_war.missions import Mission, Plot
from wargame.editions.shadow_war.moving import ON_FOOT
from wargame.editions.shadow_war.words import Switch
from wargame.editions.tabletop import Order, Tabletop, roll_off
from wargame.worlds.stamps import GROUND, Stamp

_ATTACKERS = ("first", "second")


class ShadowWarTabletop(Tabletop):
    gait, lane, lacks = ON_FOOT, 2.0, ("bunker", "manhole", "dangerous")
    custom = (
        "Take turns to place a structure or a connecting walkway, until none is left or both agree that it is enough."
    )
    density = 1.75
    favourites = (
        *("tower", "blockhouse", "tower", "walkway", "tower", "walkway", "tank"),
        *("container", "walkway", "pipe", "barricade", "tall-ruin", "barricade", "crate"),
    )

    def in_turns(self, stamp: Stamp) -> bool:
        return stamp.shelf != GROUND

    def order(self, mission: Mission, switches: dict[str, str], names: Sequence[str], rng: Random) -> Order:
        """The roll-off to attack comes before the terrain, as it decides who begins."""
        if mission.plot in (Plot.FIGHT, Plot.SCAVENGE):
            return super().order(mission, switches, names, rng)
        fixed = _ATTACKERS[0] if mission.plot is Plot.RESCUE else switches[Switch.ATTACKER]
        attacker, rolls = (_ATTACKERS.index(fixed), "") if fixed in _ATTACKERS else roll_off(names, rng)
        first, role = (attacker, "attacker") if mission.plot is Plot.AMBUSH else (1 - attacker, "defender")
        text = f"{rolls} {names[attacker]} attack, and the {role} begins.".strip()
        return Order((first, 1 - first), text, {Switch.ATTACKER.value: _ATTACKERS[attacker]})


TABLETOP = ShadowWarTabletop()
