-- Owed posts that nothing else records, so that a restart does not forget them.
CREATE TABLE owed_posts (
    guild_id INTEGER NOT NULL,  -- 0 in a DM
    name TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    since REAL NOT NULL,
    about INTEGER NOT NULL,     -- a game's id, a day or a match's step
    PRIMARY KEY (guild_id, name)
) WITHOUT ROWID;

-- A game's thread goes by its home channel's members_start and hints, until a moderator sets either in the thread.
ALTER TABLE game_threads ADD COLUMN has_own_switches INTEGER NOT NULL DEFAULT 0;
UPDATE game_threads SET has_own_switches = 1 WHERE channel_id IN (
    SELECT channel_id FROM moderator_actions
    WHERE deed = 'configured' AND (instr(detail, 'members_start=') OR instr(detail, 'hints='))
);

-- Where a review was made, so that its buttons work nowhere else. NULL for one from an earlier release.
ALTER TABLE reviews ADD COLUMN guild_id INTEGER;
ALTER TABLE reviews ADD COLUMN channel_id INTEGER;
