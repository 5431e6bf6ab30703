-- A match keeps one lobby message, one board and one ping, and its players can take hints.

ALTER TABLE matches ADD COLUMN lobby_id INTEGER;  -- these three are the ids of our own messages
ALTER TABLE matches ADD COLUMN board_id INTEGER;
ALTER TABLE matches ADD COLUMN ping_id INTEGER;   -- or of the reminder or the result, which take its place
ALTER TABLE matches ADD COLUMN board_step INTEGER NOT NULL DEFAULT 0;  -- the step that the board shows
UPDATE matches SET board_step = announced;

ALTER TABLE matches ADD COLUMN was_reminded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN rematch_of INTEGER;
ALTER TABLE matches ADD COLUMN ended_by INTEGER;  -- a moderator
CREATE INDEX matches_by_ender ON matches (ended_by) WHERE ended_by IS NOT NULL;

ALTER TABLE matches ADD COLUMN hint_consents TEXT NOT NULL DEFAULT '[]';  -- JSON: user ids, only in the lobby
ALTER TABLE matches ADD COLUMN allows_hints INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET allows_hints = 1
WHERE json_extract(terms, '$.opponent') IS NOT NULL AND json_extract(terms, '$.challenge') = 'void';

ALTER TABLE match_seats ADD COLUMN hint TEXT NOT NULL DEFAULT '';  -- this turn's, such as 8D WINDY
ALTER TABLE match_seats ADD COLUMN hint_stage INTEGER NOT NULL DEFAULT 0;  -- how much of it has been told
ALTER TABLE match_seats ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;  -- the turns on which one was taken
