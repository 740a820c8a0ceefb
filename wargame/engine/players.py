"""Who can take a side."""

HUMAN = "human"
RANDOM = "random"
RECRUIT = "recruit"
VETERAN = "veteran"
COMMANDER = "commander"
PLAYERS = (HUMAN, RANDOM, RECRUIT, VETERAN, COMMANDER)
