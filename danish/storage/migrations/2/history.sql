-- A game outside any server belongs to the row of `servers` whose guild_id is 0, and one outside
-- any channel has channel_id 0. A game that does not count never reaches the standings.
ALTER TABLE games ADD COLUMN counts INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN tags TEXT NOT NULL DEFAULT '{}';
ALTER TABLE games ADD COLUMN started_at REAL;
UPDATE games SET started_at = (SELECT start_time(zipped_json) FROM records WHERE game = seq);
-- For a game in a public thread, the thread's channel. 0 if the channel is no public thread or
-- is gone, and NULL until Discord has been asked.
ALTER TABLE games ADD COLUMN parent_id INTEGER;
CREATE INDEX games_in_lists ON games (server, private, seq, channel_id);
CREATE INDEX games_by_channel ON games (server, private, channel_id, parent_id);
CREATE INDEX games_that_count ON games (server) WHERE counts;
CREATE INDEX games_that_expire ON games (ended_at) WHERE NOT counts;

-- The index of `games.tags`. The value is the tag's own, or its "id" if the tag is an object.
CREATE TABLE game_tags (
    name TEXT, value, game INTEGER, PRIMARY KEY (name, value, game)
) WITHOUT ROWID;
CREATE INDEX game_tags_by_game ON game_tags (game);

-- A computer's own name, if it has one. A person's is in `people`.
ALTER TABLE seats ADD COLUMN computer_name TEXT NOT NULL DEFAULT '';

-- `people.name` is a label: on a server, no two have the same `name_key`.
ALTER TABLE people ADD COLUMN name_key TEXT;
UPDATE people SET name = base_name(name), name_key = name_key(base_name(name))
    WHERE user_id IS NOT NULL;
DROP INDEX people_by_server;
CREATE INDEX people_by_name ON people (server, name_key);
CREATE TABLE namesakes (id INTEGER PRIMARY KEY, suffix TEXT);
INSERT INTO namesakes SELECT later.id, ' (' || (count(*) + 1) || ')' FROM people AS later
    JOIN people AS earlier USING (server, name_key) WHERE earlier.id < later.id GROUP BY later.id;
UPDATE people SET name = name || (SELECT suffix FROM namesakes WHERE id = people.id)
    WHERE id IN (SELECT id FROM namesakes);
UPDATE people SET name_key = name_key(name) WHERE id IN (SELECT id FROM namesakes);
DROP TABLE namesakes;

-- The last game that a version of the standings has counted. Schema 1 counted each as it ended.
ALTER TABLE books RENAME COLUMN drafted_to TO counted_to;
UPDATE books SET counted_to = (SELECT ifnull(max(seq), 0) FROM games WHERE server = books.server)
    WHERE role = 'current';

-- Schema 1 counted a game once for each computer of a level, so those servers are recounted.
CREATE TABLE miscounted AS SELECT DISTINCT server FROM games WHERE seq IN (
    SELECT game FROM seats WHERE level IS NOT NULL GROUP BY game, level HAVING count(*) > 1
) AND server IN (SELECT server FROM books WHERE role = 'current');
UPDATE books SET role = 'retired' WHERE role = 'draft' AND server IN miscounted;
INSERT INTO books (server, role) SELECT server, 'draft' FROM miscounted;
DROP TABLE miscounted;
