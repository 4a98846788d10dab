"""What is in the box: dimensions, pieces, dice, outlines and poses."""
