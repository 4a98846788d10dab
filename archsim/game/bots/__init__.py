"""Computer players, and what they may know."""
