"""Results as JSON, CSV and tables, which design is safest, and which falls are shown."""
