"""What the bot says about Shiritori."""
