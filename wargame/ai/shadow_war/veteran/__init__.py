"""The veteran, and what the commander needs to look ahead."""
