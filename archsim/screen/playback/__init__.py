"""Motion as it is watched: live, replayed or exported."""
