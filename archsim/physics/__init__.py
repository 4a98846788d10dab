"""The moving world, its stepping loop, rest and collapse."""
