"""The outlines of blocks and pieces, in plane geometry."""
