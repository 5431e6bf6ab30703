-- Tries at a puzzle whose day is over. They share its three tries, but count for no table, streak or star.

CREATE TABLE late_tries (
    user_id INTEGER NOT NULL,
    day INTEGER NOT NULL REFERENCES puzzles,
    number INTEGER NOT NULL,
    word TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (user_id, day, number)
) WITHOUT ROWID;
