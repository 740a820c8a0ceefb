"""Inches and shapes. Nothing here knows a game rule."""
