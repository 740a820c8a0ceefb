"""The rules that are more than effects. Importing these modules registers them."""

from wargame.editions.shadow_war.scripts import brawling, mustering, powers, psychic, upkeep

__all__ = ["brawling", "mustering", "powers", "psychic", "upkeep"]
