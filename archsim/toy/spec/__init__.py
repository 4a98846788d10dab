"""A toy's numbers: their model, and reading and writing its file."""
