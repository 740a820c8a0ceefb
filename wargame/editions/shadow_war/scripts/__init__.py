"""The rules that are more than effects. Importing these modules registers them."""

from wargame.editions.shadow_war.scripts import brawling, mustering, psychic, shooting, upkeep

__all__ = ["brawling", "mustering", "psychic", "shooting", "upkeep"]
