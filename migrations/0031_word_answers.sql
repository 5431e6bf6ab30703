-- Telling moderators that words have been asked for, and members what the answer was.

-- When a moderator was last shown or told of the request; 0 for never.
ALTER TABLE word_requests ADD COLUMN shown_at REAL NOT NULL DEFAULT 0;

-- Requests that have been answered, until the member who asked is told. server_words says whether the word is allowed.
CREATE TABLE word_answers (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id, language, word)
) WITHOUT ROWID;
CREATE INDEX word_answers_by_guild ON word_answers (guild_id);
