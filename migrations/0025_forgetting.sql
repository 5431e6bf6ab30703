-- What stays of a forgotten member's daily limits, until they lapse.
CREATE TABLE holdovers (
    member BLOB NOT NULL,    -- a keyed hash of their id
    kind TEXT NOT NULL,
    scope INTEGER NOT NULL,  -- a server, or a puzzle's day
    amount INTEGER NOT NULL,
    until REAL NOT NULL
);
CREATE INDEX holdovers_by_member ON holdovers (member);
