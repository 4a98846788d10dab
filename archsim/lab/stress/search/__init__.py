"""Finding the value at which an arch gives way."""
