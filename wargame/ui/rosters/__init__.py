"""The screens in which a player keeps and builds rosters."""
