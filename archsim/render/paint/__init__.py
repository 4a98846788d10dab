"""The canvas, lettering and colours. It knows nothing of arches."""
