"""/shiritori, one cog for each audience."""
