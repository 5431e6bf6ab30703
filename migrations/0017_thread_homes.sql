-- A game that is asked for in a game's thread goes by the settings of the channel that the thread came from.

ALTER TABLE game_threads ADD COLUMN home_id INTEGER;
