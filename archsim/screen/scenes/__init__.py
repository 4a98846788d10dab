"""The scenes of the game, and the ways between them."""
