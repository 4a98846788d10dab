"""Drawing poses, input, sound and export."""
