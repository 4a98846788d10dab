"""Where things lie or are moved to: poses, placing and a hand's paths."""
