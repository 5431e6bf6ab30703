-- What /setup and /play leave in a server: hubs, the weekly recap, and threads for games.

CREATE TABLE hubs (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    text TEXT NOT NULL  -- as it was last sent, so that it is edited only when it has changed
);
CREATE INDEX hubs_by_guild ON hubs (guild_id);

CREATE TABLE recap_posts (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER,                     -- NULL while it is off: the row stays, so that no week is told twice
    last_monday INTEGER NOT NULL DEFAULT 0  -- the last that was dealt with, by the server's own calendar
);

CREATE TABLE game_threads (
    channel_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER,                        -- who opened it
    opened_at REAL NOT NULL,
    is_open INTEGER NOT NULL DEFAULT 1      -- until we have archived it
);
CREATE INDEX game_threads_by_user ON game_threads (user_id);
CREATE INDEX open_game_threads ON game_threads (guild_id) WHERE is_open;
