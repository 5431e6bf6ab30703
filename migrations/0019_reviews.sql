-- A review is kept for a while, so that stepping through it needs no search and survives a restart.

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- buttons hold these, so they are never reused
    user_id INTEGER NOT NULL,              -- who asked for it
    made_at REAL NOT NULL,
    content TEXT                           -- JSON: the tile set, and each turn's findings; NULL while it is made
);
CREATE INDEX reviews_by_user ON reviews (user_id);
CREATE INDEX reviews_by_age ON reviews (made_at);

-- The members that a review names, so that forgetting one need not read every review.
CREATE TABLE review_players (
    user_id INTEGER NOT NULL,
    review_id INTEGER NOT NULL REFERENCES reviews ON DELETE CASCADE,
    PRIMARY KEY (user_id, review_id)
) WITHOUT ROWID;
CREATE INDEX review_players_by_review ON review_players (review_id);
