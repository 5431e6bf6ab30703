-- Discord's own timer archives a game's thread, so we no longer keep track of which are open.
DROP INDEX open_game_threads;
ALTER TABLE game_threads DROP COLUMN is_open;
CREATE INDEX game_threads_by_guild ON game_threads (guild_id, user_id);
