"""Shiritori in Discord."""
