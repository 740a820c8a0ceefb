"""The switches that every edition has."""

REFEREE = "referee"
OWN_DICE = "own-dice"
"""The referee's setting with which people type their dice in from the start."""
PRACTICE = "practice"
