-- A Scrabble board for each channel. Only the turns are kept: the tiles and totals follow from them.

ALTER TABLE guilds ADD COLUMN tileset TEXT;

CREATE TABLE boards (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    owner_id INTEGER,
    tileset TEXT NOT NULL
);

CREATE TABLE board_turns (
    channel_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entered_by INTEGER,
    player TEXT NOT NULL,  -- <@id> for a member, or else a name
    action TEXT NOT NULL,
    row INTEGER,           -- from 0; these three and word are NULL unless it is a play
    col INTEGER,
    down INTEGER,
    word TEXT,             -- word, tiles and rack are written as in GCG
    tiles TEXT NOT NULL,
    count INTEGER NOT NULL,
    rack TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (channel_id, number)
) WITHOUT ROWID;
