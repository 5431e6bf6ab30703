-- With this on, a server's games refuse obscene words.
ALTER TABLE guilds ADD COLUMN clean_words INTEGER NOT NULL DEFAULT 0;
