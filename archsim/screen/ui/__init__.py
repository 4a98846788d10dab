"""The window, its buttons, text and sound. It knows nothing of arches."""
