"""Equilibrium: the rocker's tilt, the thrust line and its margins."""
