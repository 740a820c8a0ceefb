"""Third-edition rosters from other programs."""

from wargame.editions.third.importing.team import claims, convert, prices

__all__ = ["claims", "convert", "prices"]
