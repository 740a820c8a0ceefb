"""Watching a battle again, and its report."""
