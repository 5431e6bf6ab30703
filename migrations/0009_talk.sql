-- While a chain's latest words are talk that happened to fit, a word that answers the link before them costs nothing.

ALTER TABLE games ADD COLUMN links_before_talk TEXT NOT NULL DEFAULT '[]';  -- JSON
