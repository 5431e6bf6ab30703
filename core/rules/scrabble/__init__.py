"""The rules of the tile game: the board, the score sheet and a whole match."""
