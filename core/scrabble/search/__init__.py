"""Finding words and plays."""
