-- Every mistake that stands, with the streak that it ended. Undoing one joins that streak to the one after it.

CREATE TABLE mistakes (
    id INTEGER PRIMARY KEY,  -- in the order in which they were made
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    ended_game INTEGER       -- the game that it ended, if it did
);
CREATE INDEX mistakes_by_member ON mistakes (guild_id, user_id);
CREATE INDEX mistakes_by_user ON mistakes (user_id);

-- Earlier formats kept only the mistakes that ended a game. Where the next streak is shorter than the words played
-- until then, another mistake came between, and it gets a row too. Such a row is an estimate: how
-- many mistakes there were, and where they fell, was never stored. appeals.streak is not read after this.
WITH resets AS (
    SELECT guild_id, max(done_at) AS reset_at FROM moderator_actions WHERE deed = 'reset_rankings' GROUP BY guild_id
), fatal AS (
    SELECT guild_id, appeals.user_id, game_id, streak, played_at FROM appeals JOIN games ON games.id = game_id
    LEFT JOIN resets USING (guild_id) WHERE played_at >= coalesce(reset_at, 0)
), events AS (
    SELECT guild_id, user_id, played_at, 1 AS is_word, NULL AS game_id, NULL AS streak
    FROM moves JOIN games ON games.id = game_id WHERE user_id IN (SELECT user_id FROM fatal)
    UNION ALL SELECT guild_id, user_id, played_at, 0, game_id, streak FROM fatal
    UNION ALL SELECT guild_id, user_id, 9e99, 0, NULL, streak FROM tallies WHERE period = 'all'
), counted AS (
    SELECT *, sum(is_word) OVER (PARTITION BY guild_id, user_id ORDER BY played_at, is_word DESC) AS words FROM events
), streak_ends AS (
    SELECT *, lead(words - streak) OVER (PARTITION BY guild_id, user_id ORDER BY played_at, game_id) > words AS has_gap
    FROM counted WHERE NOT is_word
)
INSERT INTO mistakes (guild_id, user_id, streak, ended_game)
SELECT guild_id, user_id, iif(column1, 0, streak), iif(column1, NULL, game_id)
FROM streak_ends, (VALUES (false), (true)) WHERE game_id AND (has_gap OR NOT column1)
ORDER BY played_at, game_id, column1;
