"""A match with guests on screens of their own. It knows nothing of sockets."""
