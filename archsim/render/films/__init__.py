"""Records and falls as moving pictures, and as GIFs."""
