"""Measures and tunes the computer players. It is not part of the installed game."""
