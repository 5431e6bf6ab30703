-- Columns that only earlier migrations read, or that nothing does.
ALTER TABLE appeals DROP COLUMN streak;
ALTER TABLE game_members DROP COLUMN coached;
ALTER TABLE moderator_actions DROP COLUMN action;

-- puzzle_posts loses zone and last_puzzle. It is made afresh because DROP COLUMN, given a table's last column, takes
-- the comma in the comment before it for the end of the column before.
ALTER TABLE puzzle_posts RENAME TO old_puzzle_posts;
CREATE TABLE puzzle_posts (
    guild_id INTEGER PRIMARY KEY REFERENCES guilds ON DELETE CASCADE,
    channel_id INTEGER,                   -- NULL while it is off: the row stays so that today is not posted again
    hour INTEGER NOT NULL,
    asked_on INTEGER NOT NULL,
    last_date INTEGER NOT NULL DEFAULT 0  -- the last date dealt with by the server's own calendar
);
INSERT INTO puzzle_posts SELECT guild_id, channel_id, hour, asked_on, last_date FROM old_puzzle_posts;
DROP TABLE old_puzzle_posts;
