"""PNGs with their alt text. Drawing takes tens of milliseconds, so callers use a thread. Internal."""
