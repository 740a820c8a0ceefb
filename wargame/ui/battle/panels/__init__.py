"""The bars and panels round the table."""
