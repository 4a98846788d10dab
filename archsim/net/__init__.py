"""The host, its protocol, and the browser's page."""
