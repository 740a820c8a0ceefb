"""Kill Team rosters from other programs."""

from wargame.editions.kill_team.importing.team import claims, convert, prices

__all__ = ["claims", "convert", "prices"]
