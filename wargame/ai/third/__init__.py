"""Computer players for the third edition."""
