"""Stored matches. Each job loads a match, applies the rules and stores the result, in one transaction."""
