"""Who decides what next. Rolls and physical results come in as values."""
