"""Kill Team (2018)."""
