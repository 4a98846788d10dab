"""The window's art as parts, for a front end that puts the picture together itself."""
