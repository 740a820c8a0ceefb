"""What rules do that their data cannot say. Importing a module registers its scripts and conditions."""

from wargame.editions.kill_team.scripts import choices, fates, mission_tactics, out_of_turn, placement

__all__ = ["choices", "fates", "mission_tactics", "out_of_turn", "placement"]
