-- Words that members have asked moderators to allow.

CREATE TABLE word_requests (
    id INTEGER PRIMARY KEY,  -- in the order in which they were made
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    user_id INTEGER,         -- NULL marks a word that was refused, so that it is not asked for again
    UNIQUE (guild_id, language, word, user_id)
);
CREATE INDEX word_requests_by_user ON word_requests (user_id);
