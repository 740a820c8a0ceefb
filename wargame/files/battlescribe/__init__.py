"""Reading the roster files of BattleScribe and New Recruit."""
