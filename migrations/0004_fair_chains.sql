-- What it takes to tell a chain's players from strangers, to restore any chain, and to forget a member quickly.

-- Everyone whose id a game holds: its host, its seats, its players, and strangers who have been told how to play.
CREATE TABLE game_members (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    first_word INTEGER,                  -- its position; NULL if they have none
    coached INTEGER NOT NULL DEFAULT 0,
    hinted_at INTEGER,                   -- the chain's length when they last paid for a hint
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX game_members_by_user ON game_members (user_id);

INSERT INTO game_members (game_id, user_id, first_word)
SELECT game_id, user_id, min(position) FROM moves WHERE user_id > 0 GROUP BY game_id, user_id;
INSERT OR IGNORE INTO game_members (game_id, user_id)
SELECT id, host FROM games WHERE host > 0
UNION SELECT game_id, user_id FROM appeals
UNION SELECT games.id, json_extract(value, '$[0]') FROM games, json_each(nullif(seats, ''))
WHERE json_extract(value, '$[0]') > 0;

-- Searches for a word that are known to find none. Kept here, so that they roll back with the moves.
CREATE TABLE used_up (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    search TEXT NOT NULL,
    until_length INTEGER NOT NULL,
    PRIMARY KEY (game_id, search)
) WITHOUT ROWID;

-- A restored chain ends after chains that began after it, so ids do not give the order of endings.
ALTER TABLE games ADD COLUMN ending INTEGER;  -- counts up in its channel; NULL until a chain first ends
ALTER TABLE games ADD COLUMN ended_at REAL;
UPDATE games SET ended_at = coalesce(
    (SELECT played_at FROM appeals WHERE game_id = id),
    (SELECT played_at FROM moves WHERE game_id = id AND position = length)
) WHERE outcome IS NOT NULL AND length;
UPDATE games SET ending = ordered.number
FROM (
    SELECT id, row_number() OVER (PARTITION BY channel_id ORDER BY ended_at, id) AS number
    FROM games WHERE ended_at IS NOT NULL
) AS ordered WHERE ordered.id = games.id;
CREATE INDEX games_by_ending ON games (channel_id, ending) WHERE ending IS NOT NULL;

-- From here on, appeals holds every mistake that ended a game. Its word is '' unless the list lacked it, and
-- its message_id is 0 for a timeout.

-- The log holds what was done and to what, in place of an English sentence, which new rows leave empty.
ALTER TABLE moderator_actions ADD COLUMN deed TEXT NOT NULL DEFAULT '';
ALTER TABLE moderator_actions ADD COLUMN detail TEXT NOT NULL DEFAULT '';
UPDATE moderator_actions
SET deed = known.column1,
    detail = substr(action, length(column2) + 1, length(action) - length(column2) - length(column3))
FROM (VALUES
    ('started', 'started ', ' Shiritori'), ('stopped', 'stopped the game', ''), ('reset', 'reset the game', ''),
    ('configured', 'changed the settings: ', ''), ('restored', 'restored a chain of ', ''),
    ('barred', 'barred', ''), ('unbarred', 'unbarred', ''), ('reset_rankings', 'reset the rankings', ''),
    ('replaced_board', 'replaced the board of', ''), ('allowed', 'allowed the word ', ''),
    ('blocked', 'blocked the word ', ''), ('removed', 'removed the word ', ''),
    ('set_role', 'set the ', ' role'), ('dropped_role', 'turned off the ', ' role')
) AS known WHERE action LIKE column2 || '%' || column3;
UPDATE moderator_actions SET deed = 'set_tileset', detail = substr(action, length('set the tile set to ') + 1)
WHERE action LIKE 'set the tile set to %';

CREATE INDEX moderator_actions_by_user ON moderator_actions (user_id);
CREATE INDEX moderator_actions_by_target ON moderator_actions (target_id) WHERE target_id IS NOT NULL;
CREATE INDEX board_turns_by_user ON board_turns (entered_by);
CREATE INDEX board_turns_by_player ON board_turns (player);
CREATE INDEX tallies_by_user ON tallies (user_id);
