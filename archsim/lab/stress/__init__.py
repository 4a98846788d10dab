"""Stress tests: how much an arch can take."""
