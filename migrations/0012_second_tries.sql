-- A player has one second try for each link.

ALTER TABLE game_members ADD COLUMN second_try_at INTEGER;  -- the chain's length when they last had one
