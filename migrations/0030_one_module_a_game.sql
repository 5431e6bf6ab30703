-- Stars have a row for each source, in place of a column, so that a game can add a source without changing the table.
CREATE TABLE stars (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    source TEXT NOT NULL,
    earned INTEGER NOT NULL,             -- without the day's limit, so that one of two wins can be taken back
    stars INTEGER NOT NULL,              -- within the limit: these count
    cleared INTEGER NOT NULL DEFAULT 0,  -- by resets of the rankings
    PRIMARY KEY (guild_id, day, user_id, source)
) WITHOUT ROWID;

INSERT INTO stars
SELECT guild_id, day, user_id, 'words', word_stars, word_stars, 0 FROM member_days WHERE word_stars
UNION ALL
SELECT guild_id, day, user_id, 'goal', goal_stars, goal_stars, 0 FROM member_days WHERE goal_stars
UNION ALL
SELECT guild_id, day, user_id, 'win', max(wins, 1) * win_stars, win_stars, 0 FROM member_days WHERE win_stars
UNION ALL
SELECT guild_id, day, user_id, 'puzzle', puzzle_stars, puzzle_stars, puzzle_stars_given - puzzle_stars
FROM member_days WHERE puzzle_stars_given;
CREATE INDEX stars_by_user ON stars (user_id);

-- star_totals has those already, so the triggers move only now.
DROP TRIGGER stars_of_a_new_day;
DROP TRIGGER stars_of_a_changed_day;
CREATE TRIGGER new_stars AFTER INSERT ON stars BEGIN
    INSERT INTO star_changes VALUES (new.guild_id, new.day, new.user_id, new.stars);
END;
CREATE TRIGGER changed_stars AFTER UPDATE OF stars ON stars WHEN new.stars != old.stars BEGIN
    INSERT INTO star_changes VALUES (new.guild_id, new.day, new.user_id, new.stars - old.stars);
END;

-- What is left of member_days is Shiritori's: it sizes the day's goal, and says who has helped toward it.
CREATE TABLE chain_days (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    day INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    words INTEGER NOT NULL,
    has_helped INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
INSERT INTO chain_days SELECT guild_id, day, user_id, chain_words, has_helped FROM member_days WHERE chain_words;
CREATE INDEX chain_days_by_user ON chain_days (user_id);
DROP TABLE member_days;

-- The shared lives that the relaxed preset has switched off, which come back with another preset.
ALTER TABLE channels ADD COLUMN lives_set_aside INTEGER NOT NULL DEFAULT 0;

-- How many of a chain's words were played in another channel, before /setup moved it.
ALTER TABLE games ADD COLUMN words_elsewhere INTEGER NOT NULL DEFAULT 0;

-- For /play, which lists a server's open lobbies.
CREATE INDEX match_lobbies ON matches (guild_id) WHERE bag IS NULL;

-- The message that shows a party's lobby, so that it can be rewritten when someone joins from /play.
ALTER TABLE games ADD COLUMN lobby_message INTEGER;

-- Set while Shiritori is switched off, since what is typed in the channel then is not meant as a move.
ALTER TABLE channels ADD COLUMN was_switched_off INTEGER NOT NULL DEFAULT 0;
