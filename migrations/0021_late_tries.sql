-- A try's place tells a repeated play from the same word elsewhere. Older tries have none.
ALTER TABLE puzzle_tries ADD COLUMN place TEXT NOT NULL DEFAULT '';

-- Tries at a puzzle whose day is over. They share its three tries, but count for no table, streak or star.

CREATE TABLE late_tries (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL REFERENCES puzzles,
    number INTEGER NOT NULL,
    word TEXT NOT NULL,
    score INTEGER NOT NULL,
    place TEXT NOT NULL,
    PRIMARY KEY (user_id, day, number)
) WITHOUT ROWID;
