"""Round robins of bots, played and stored as a benchmark's games are."""
