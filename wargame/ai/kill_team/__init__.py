"""Computer players for Kill Team."""
