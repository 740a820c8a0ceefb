"""Setting up terrain in Kill Team. The book says how much and not by whom, so taking turns is a house ruling."""

from wargame.editions.kill_team.moving import ON_FOOT
from wargame.editions.tabletop import Tabletop


class KillTeamTabletop(Tabletop):
    gait, lane, lacks = ON_FOOT, 2.0, ("bunker",)
    custom = "Take turns to place one piece. Aim for one or two that give shelter in each quarter of the table."
    density = 2.6
    favourites = ("tall-ruin", "ruin", "container", "barricade", "crate", "crater")


TABLETOP = KillTeamTabletop()
