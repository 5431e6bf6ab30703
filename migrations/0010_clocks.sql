-- What it takes to send an owed post after a restart, and to replay a match whatever becomes of its tile set's file.

-- The game whose result the channel has not been shown, and when it ended.
ALTER TABLE channels ADD COLUMN untold_game INTEGER;
ALTER TABLE channels ADD COLUMN untold_since REAL;

-- Each set that a match has been played with, as JSON with the keys of a tile set's file.
CREATE TABLE tilesets (
    id INTEGER PRIMARY KEY,
    definition TEXT NOT NULL UNIQUE
);

-- Older matches lack these times, and get their set at the next start that finds its file.
ALTER TABLE matches ADD COLUMN tileset_id INTEGER REFERENCES tilesets;
ALTER TABLE matches ADD COLUMN began_at REAL;
ALTER TABLE matches ADD COLUMN ended_at REAL;
ALTER TABLE match_turns ADD COLUMN played_at REAL;
CREATE INDEX matches_without_tileset ON matches (id) WHERE tileset_id IS NULL;

ALTER TABLE matches ADD COLUMN changed_at REAL NOT NULL DEFAULT 0;  -- when its message came to be owed
UPDATE matches SET changed_at = strftime('%s', 'now');
ALTER TABLE matches ADD COLUMN locale TEXT NOT NULL DEFAULT '';     -- in a DM, the member's language
