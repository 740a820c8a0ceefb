"""Shadow War rosters from other programs."""

from wargame.editions.shadow_war.importing.team import claims, convert, prices

__all__ = ["claims", "convert", "prices"]
