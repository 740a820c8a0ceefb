"""Setting up terrain in the third edition, by the book's way of one feature each at a time."""

from wargame.editions.tabletop import Tabletop
from wargame.editions.third.marches import ON_FOOT
from wargame.worlds.stamps import Stamp


class ThirdTabletop(Tabletop):
    gait, lane, lacks = ON_FOOT, 4.5, ("manhole",)
    cover_saves = True
    custom = "Take turns to place one feature. Table edges are chosen afterwards, so keep the layout even."
    density = 0.6
    favourites = ("wood", "hill", "building", "tall-ruin", "wood", "crops", "rubble", "hedge")

    def in_turns(self, stamp: Stamp) -> bool:
        """Fortifications come with the mission."""
        return stamp.group[0].kind != "bunker"


TABLETOP = ThirdTabletop()
