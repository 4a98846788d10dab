"""Hosting from the window: it is the shared table, and the guests' phones are their hands."""
