"""Scrabble in Discord."""
