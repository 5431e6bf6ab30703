-- Hint and Skip are offered once for a link.

ALTER TABLE games ADD COLUMN offered_at INTEGER;  -- the chain's length when they were last offered
