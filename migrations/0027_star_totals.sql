-- Stars added up for each ranking, which would otherwise read a row for every member on every day.
CREATE TABLE star_totals (
    guild_id INTEGER NOT NULL REFERENCES guilds ON DELETE CASCADE,
    period TEXT NOT NULL,        -- week, month or all
    first_day INTEGER NOT NULL,  -- of that week or month; 0 for all time
    user_id INTEGER NOT NULL,
    stars INTEGER NOT NULL,
    PRIMARY KEY (guild_id, period, first_day, user_id)
) WITHOUT ROWID;
CREATE INDEX star_totals_by_user ON star_totals (user_id);

-- Inserting here adds stars to a day's three totals. Day 1 was a Monday, and is Julian day 1721425.5.
CREATE VIEW star_changes (guild_id, day, user_id, stars) AS SELECT 0, 0, 0, 0 WHERE false;
CREATE TRIGGER add_to_star_totals INSTEAD OF INSERT ON star_changes WHEN new.stars != 0 BEGIN
    INSERT INTO star_totals VALUES
        (new.guild_id, 'all', 0, new.user_id, new.stars),
        (new.guild_id, 'week', new.day - (new.day - 1) % 7, new.user_id, new.stars),
        (new.guild_id, 'month', new.day + 1 - strftime('%d', new.day + 1721424.5), new.user_id, new.stars)
    ON CONFLICT DO UPDATE SET stars = stars + excluded.stars;
END;

CREATE TRIGGER stars_of_a_new_day AFTER INSERT ON member_days BEGIN
    INSERT INTO star_changes VALUES (
        new.guild_id, new.day, new.user_id, new.word_stars + new.puzzle_stars + new.win_stars + new.goal_stars
    );
END;
CREATE TRIGGER stars_of_a_changed_day AFTER UPDATE OF word_stars, puzzle_stars, win_stars, goal_stars ON member_days BEGIN
    INSERT INTO star_changes VALUES (
        new.guild_id, new.day, new.user_id,
        new.word_stars + new.puzzle_stars + new.win_stars + new.goal_stars
            - (old.word_stars + old.puzzle_stars + old.win_stars + old.goal_stars)
    );
END;
INSERT INTO star_changes
SELECT guild_id, day, user_id, word_stars + puzzle_stars + win_stars + goal_stars FROM member_days;

-- A puzzle's stars are given once in each server, even if its rankings are reset afterwards.
ALTER TABLE member_days ADD COLUMN puzzle_stars_given INTEGER NOT NULL DEFAULT 0;
UPDATE member_days SET puzzle_stars_given = puzzle_stars WHERE puzzle_stars;

-- For when the rankings were last reset, or a channel's settings changed.
CREATE INDEX moderator_actions_by_deed ON moderator_actions (guild_id, deed, done_at);
