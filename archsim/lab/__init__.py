"""Stress tests, collapse benchmarks and their reports."""
