-- Whole games of tiles. Tiles are written as in GCG. The bag and the racks are secret until a match ends.

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons hold these, so they are never reused
    guild_id INTEGER REFERENCES guilds ON DELETE CASCADE,  -- NULL in a DM
    channel_id INTEGER NOT NULL,
    terms TEXT NOT NULL,                   -- JSON: the tile set, dictionary, challenge rule, turn time and opponent
    invited INTEGER,                       -- the one member who may join its lobby
    step INTEGER NOT NULL DEFAULT 0,       -- counts changes, so that a stale button can be told
    announced INTEGER NOT NULL DEFAULT 0,  -- the last step that the channel has been shown
    news TEXT NOT NULL DEFAULT '{}',       -- JSON: what its next message must tell
    slices_left INTEGER NOT NULL DEFAULT 0,  -- of the turn's time, which is spent a slice at a time
    next_tick REAL,                        -- when the current slice ends
    bag TEXT,                              -- NULL in the lobby
    turn INTEGER NOT NULL DEFAULT 0,
    drawn TEXT,                            -- after the last play, while that can be challenged
    finish TEXT
);
CREATE INDEX matches_by_channel ON matches (channel_id);
CREATE INDEX matches_by_guild ON matches (guild_id);
CREATE INDEX matches_by_invited ON matches (invited) WHERE invited IS NOT NULL;
CREATE INDEX matches_needing_us ON matches (id) WHERE finish IS NULL OR announced < step;

CREATE TABLE match_seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER,                       -- 0 is the computer, and NULL a member who has been forgotten
    rack TEXT NOT NULL DEFAULT '',
    resigned INTEGER NOT NULL DEFAULT 0,
    skips INTEGER NOT NULL DEFAULT 0,
    draft TEXT NOT NULL DEFAULT '',        -- the word being previewed, which a button's id must not hold
    drafts INTEGER NOT NULL DEFAULT 0,
    result TEXT,                           -- these four are filled in at the end, for the statistics
    score INTEGER,
    best_word TEXT,
    best_score INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX match_seats_by_user ON match_seats (user_id);

-- As board_turns, with a seat for the player.
CREATE TABLE match_turns (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    action TEXT NOT NULL,
    row INTEGER,
    col INTEGER,
    down INTEGER,
    word TEXT,
    tiles TEXT NOT NULL,
    count INTEGER NOT NULL,
    rack TEXT NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE channels_without_matches (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE
);
