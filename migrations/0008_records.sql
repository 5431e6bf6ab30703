-- A chain whose mode is changed stays a candidate for the record of its first mode, with the length that it had then.

ALTER TABLE games ADD COLUMN first_mode TEXT;  -- both are NULL for a chain that has had one mode
ALTER TABLE games ADD COLUMN first_mode_length INTEGER;
CREATE INDEX games_by_first_mode ON games (channel_id, first_mode, first_mode_length) WHERE first_mode IS NOT NULL;

-- A record is looked up among the chains that have had one mode.
DROP INDEX finished_games_by_length;
CREATE INDEX finished_games_by_length ON games (channel_id, mode, length)
WHERE outcome IS NOT NULL AND first_mode IS NULL;
