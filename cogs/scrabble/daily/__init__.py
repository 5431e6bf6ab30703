"""/daily, and its post."""
