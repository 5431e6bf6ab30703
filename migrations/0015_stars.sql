-- Stars, and the day's goal. A day is a date by the server's own calendar, counted as by date.toordinal.

CREATE TABLE member_days (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    chain_words INTEGER NOT NULL DEFAULT 0,  -- by which later goals are sized
    has_helped INTEGER NOT NULL DEFAULT 0,   -- toward the goal
    wins INTEGER NOT NULL DEFAULT 0,         -- against people; counted, because one can be taken back
    word_stars INTEGER NOT NULL DEFAULT 0,
    puzzle_stars INTEGER NOT NULL DEFAULT 0,
    win_stars INTEGER NOT NULL DEFAULT 0,
    goal_stars INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX member_days_by_user ON member_days (user_id);

CREATE TABLE goals (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    day INTEGER NOT NULL,
    goal TEXT NOT NULL,               -- JSON
    marks TEXT NOT NULL DEFAULT '',   -- one character for each word that has counted
    is_met INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;
