"""The toy, the hand and the marks on them, as a camera sees them."""
