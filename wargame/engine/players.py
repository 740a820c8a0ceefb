"""Who can take a side."""

from wargame.names import find

HUMAN = "human"
RANDOM = "random"
RECRUIT = "recruit"
VETERAN = "veteran"
COMMANDER = "commander"
PLAYERS = (HUMAN, RANDOM, RECRUIT, VETERAN, COMMANDER)


def player_named(name: str) -> str:
    return find(name, ((known, known) for known in PLAYERS), "player")
