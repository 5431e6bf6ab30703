-- A server's day begins at its own midnight. From here on, a puzzle's day is a date by the calendar of whoever plays it.

ALTER TABLE guilds ADD COLUMN time_zone TEXT NOT NULL DEFAULT 'UTC';
-- puzzle_posts keeps its zone and last_puzzle columns, which nothing reads any more.
UPDATE guilds SET time_zone = zone FROM puzzle_posts WHERE guild_id = guilds.id;

-- A day that a change of zone cut short or skipped. Missing it ends no streak.
CREATE TABLE excused_days (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
INSERT INTO excused_days
SELECT user_id, max(day) + 1 FROM puzzle_tries
WHERE user_id IN (SELECT user_id FROM puzzle_players JOIN guilds ON guild_id = id WHERE time_zone != 'UTC')
GROUP BY user_id;
