"""The screens of the game, and the ways between them."""
