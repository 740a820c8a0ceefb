"""Warhammer 40,000, third edition."""
