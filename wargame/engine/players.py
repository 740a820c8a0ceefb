"""Who can take a side."""

HUMAN = "human"
RANDOM = "random"
RECRUIT = "recruit"
PLAYERS = (HUMAN, RANDOM, RECRUIT)
