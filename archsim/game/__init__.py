"""The rules joined to a world: seeds, records and computer players."""
