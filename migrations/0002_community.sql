-- What a server keeps around its games: rankings, its own words, appeals, settings and moderation.

ALTER TABLE guilds ADD COLUMN words_version INTEGER NOT NULL DEFAULT 0;  -- changes with server_words
ALTER TABLE channels ADD COLUMN defaults TEXT NOT NULL DEFAULT '{}';     -- JSON
ALTER TABLE channels ADD COLUMN members_start INTEGER NOT NULL DEFAULT 0;
ALTER TABLE channels ADD COLUMN hints INTEGER NOT NULL DEFAULT 1;

-- Running totals, so that a ranking never has to read the moves.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    period TEXT NOT NULL,  -- 'all', a month (2026-12) or a week's Monday (2026-12-21), in UTC
    user_id INTEGER NOT NULL,
    points INTEGER NOT NULL DEFAULT 0,
    words INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    mistakes INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    best_word TEXT NOT NULL DEFAULT '',
    best_points INTEGER NOT NULL DEFAULT 0,
    longest INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, period, user_id)
) WITHOUT ROWID;

-- Words that are already stored count from the start.
WITH played AS (
    SELECT guild_id, user_id, coalesce(shown, word) AS word, moves.points, length,
        CASE kind.column1
            WHEN 'month' THEN strftime('%Y-%m', played_at, 'unixepoch')
            WHEN 'week' THEN date(played_at, 'unixepoch', '-6 days', 'weekday 1')
            ELSE 'all'
        END AS period
    FROM moves JOIN games ON games.id = game_id, (VALUES ('all'), ('month'), ('week')) AS kind
    WHERE user_id > 0
), ranked AS (
    SELECT *, first_value(word) OVER (PARTITION BY guild_id, period, user_id ORDER BY points DESC) AS best
    FROM played
)
INSERT INTO tallies (guild_id, period, user_id, points, words, best_word, best_points, longest)
SELECT guild_id, period, user_id, sum(points), count(*), best, max(points), max(length)
FROM ranked GROUP BY guild_id, period, user_id;

CREATE TABLE server_words (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    language TEXT NOT NULL,
    word TEXT NOT NULL,
    allowed INTEGER NOT NULL,  -- 0 blocks it
    PRIMARY KEY (guild_id, language, word)
) WITHOUT ROWID;

-- A game that ended on an unknown word, with what it takes to undo that.
CREATE TABLE appeals (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    word TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    played_at REAL NOT NULL
);

CREATE TABLE barred (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE moderator_actions (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER,
    channel_id INTEGER NOT NULL,
    action TEXT NOT NULL,
    target_id INTEGER,
    done_at REAL NOT NULL
);
CREATE INDEX moderator_actions_by_guild ON moderator_actions (guild_id);

CREATE TABLE award_roles (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    award TEXT NOT NULL,
    role_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,  -- where to say so if the role cannot be given
    holder_id INTEGER,
    PRIMARY KEY (guild_id, award)
) WITHOUT ROWID;
