"""Computer players for Shadow War."""
