"""What rules do that their data cannot say. Importing a module registers its scripts and conditions."""

from wargame.editions.kill_team.scripts import actions, creeds, fates, placement, tasks

__all__ = ["actions", "creeds", "fates", "placement", "tasks"]
