"""What every part needs: errors, checks of arguments, seeds and names."""
