-- A server's own dictionary and language, and the daily puzzle. A day is a UTC date, counted as by date.toordinal.

ALTER TABLE guilds ADD COLUMN dictionary TEXT;
ALTER TABLE guilds ADD COLUMN locale TEXT;

CREATE TABLE puzzles (
    day INTEGER PRIMARY KEY,
    board TEXT NOT NULL,                   -- its rows, joined by /
    rack TEXT NOT NULL,
    row INTEGER NOT NULL,                  -- these five are the answer
    col INTEGER NOT NULL,
    down INTEGER NOT NULL,
    word TEXT NOT NULL,
    score INTEGER NOT NULL
);

-- A member has three tries a day, wherever they make them.
CREATE TABLE puzzle_tries (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL REFERENCES puzzles,
    number INTEGER NOT NULL,
    word TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (user_id, day, number)
) WITHOUT ROWID;

-- Who is in a server's table for a day.
CREATE TABLE puzzle_players (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    has_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_players_by_user ON puzzle_players (user_id);

CREATE TABLE puzzle_posts (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER,                    -- NULL while it is off: the row stays, so that today is not posted again
    hour INTEGER NOT NULL,
    zone TEXT NOT NULL,
    asked_on INTEGER NOT NULL,
    last_date INTEGER NOT NULL DEFAULT 0,  -- the last date dealt with, by the server's own calendar
    last_puzzle INTEGER NOT NULL DEFAULT 0
);
