-- A player is told once for each link why their mistake did not end the chain.

ALTER TABLE game_members ADD COLUMN reprieved_at INTEGER;  -- the chain's length when they were last told
