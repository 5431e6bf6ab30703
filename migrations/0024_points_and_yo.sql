-- A hint could take a member's points below 0.
UPDATE tallies SET points = 0 WHERE points < 0;

-- Russian ё and е do not tell two words apart, so what repeats and blocks are judged by is spelled with е.
UPDATE moves SET shown = coalesce(shown, word), word = replace(word, 'ё', 'е')
WHERE game_id IN (SELECT id FROM games WHERE json_extract(rules, '$.language') || '-' LIKE 'ru-%') AND instr(word, 'ё');
UPDATE OR REPLACE server_words SET word = replace(word, 'ё', 'е') WHERE language || '-' LIKE 'ru-%' AND instr(word, 'ё');
UPDATE OR REPLACE word_requests SET word = replace(word, 'ё', 'е') WHERE language || '-' LIKE 'ru-%' AND instr(word, 'ё');
