-- What it takes to say things once at each link of a chain, and to take back an offer of help.

-- The tries that have failed at a chain's present link. A row for an earlier length is out of date.
CREATE TABLE failed_tries (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    length INTEGER NOT NULL,
    count INTEGER NOT NULL,
    is_explained INTEGER NOT NULL,  -- a try that cost nothing has had its line
    has_warned INTEGER NOT NULL     -- the last word's player has been told to let someone else play
);

-- The bot's message that has Hint and Skip under it, and the link that they are for.
CREATE TABLE open_offers (
    channel_id INTEGER PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    message_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    length INTEGER NOT NULL
);
