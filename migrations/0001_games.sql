-- Games and their chains. Ids are Discord's, times are Unix seconds, and user 0 is the computer.
-- A user id is NULL once that member has asked to be forgotten.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE guilds (
    id INTEGER PRIMARY KEY,
    removed_at REAL  -- when the bot lost the server; its data goes 30 days later
);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    game_id INTEGER,                    -- the game in play, if any
    run INTEGER NOT NULL DEFAULT 0,     -- counts starts, stops and resets, which no appeal may undo
    judged TEXT NOT NULL DEFAULT '0'    -- message ids: a floor, then the latest ones judged above it
);
CREATE INDEX channels_by_guild ON channels (guild_id);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons hold these, so they are never reused
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    run INTEGER NOT NULL,
    mode TEXT NOT NULL,
    rules TEXT NOT NULL,                -- JSON
    seed INTEGER NOT NULL,
    host INTEGER,                       -- who started it
    repeats INTEGER NOT NULL,           -- whether a new game follows when it ends
    record INTEGER NOT NULL,            -- the channel's longest earlier chain in this mode
    started_at REAL NOT NULL,
    length INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    last_word TEXT NOT NULL DEFAULT '',
    last_player INTEGER,
    needed TEXT NOT NULL DEFAULT '',    -- how the next word may begin, separated by spaces
    lives INTEGER NOT NULL DEFAULT 0,
    seats TEXT NOT NULL DEFAULT '',     -- JSON: [[user, lives], ...]
    turn INTEGER,
    deadline REAL,
    watched_message INTEGER,            -- the latest word's, until its edit or deletion has been noted
    outcome TEXT,
    winner INTEGER
);
CREATE INDEX games_by_channel ON games (guild_id, channel_id);
-- Partial, so that a move does not have to update it.
CREATE INDEX finished_games_by_length ON games (channel_id, mode, length) WHERE outcome IS NOT NULL;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    position INTEGER NOT NULL,
    word TEXT NOT NULL,
    shown TEXT,                         -- its written form, where that differs
    points INTEGER NOT NULL,
    user_id INTEGER,
    message_id INTEGER,
    answered TEXT NOT NULL,             -- what was needed when it was played
    played_at REAL NOT NULL,
    PRIMARY KEY (game_id, position)
) WITHOUT ROWID;
CREATE INDEX moves_by_word ON moves (game_id, word);
