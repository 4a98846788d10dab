"""Arrogance: bet on how many things you can list."""
