-- A person's solo games against each level. It outlives the games, which expire.
CREATE TABLE solo_records (
    user_id INTEGER, level TEXT,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, level)
) WITHOUT ROWID;
INSERT INTO solo_records SELECT user_id, level, count(*), sum(won), sum(lost) FROM (
    SELECT DISTINCT seq, user_id, theirs.level, mine.shithead AS lost, NOT EXISTS (
        SELECT 1 FROM seats WHERE game = seq AND seat != mine.seat AND place <= mine.place
    ) AS won
    FROM games CROSS JOIN seats AS mine ON mine.game = seq
    CROSS JOIN people ON people.id = mine.person
    CROSS JOIN seats AS theirs ON theirs.game = seq
    WHERE private AND tags = '{}' AND user_id IS NOT NULL AND theirs.level IS NOT NULL
) GROUP BY user_id, level;

-- The unusual rules that a person has met, and the game in which they first did.
CREATE TABLE rules_met (
    user_id INTEGER, rule TEXT, game_id INTEGER NOT NULL, PRIMARY KEY (user_id, rule)
) WITHOUT ROWID;
