"""The real bot and a real database, behind SimCord's browser page."""
