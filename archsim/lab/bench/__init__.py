"""Collapse benchmarks: many seeded games."""
