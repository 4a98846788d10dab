"""The colours that a toy may use."""

ARCH_RIVAL = "arch rival"  # a face of the colour die
COMPARTMENT_COLOURS = ("red", "orange", "yellow", "green", "purple", "blue", "teal", "pink", "white", "brown")
PIECE_COLOURS = ("pink", "lime", "cyan", "yellow", "orange", "violet", "mint", "red", "white")
