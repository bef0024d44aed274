-- Every daily deal is derived from this, so none can be worked out from the source.
CREATE TABLE daily_secret (secret BLOB NOT NULL);
INSERT INTO daily_secret VALUES (randomblob(32));

-- Which of its candidate deals a day has. A day is "YYYY-MM-DD", in UTC.
CREATE TABLE daily_deals (day TEXT PRIMARY KEY, candidate INTEGER NOT NULL) WITHOUT ROWID;

-- These outlive their games, for the sake of streaks.
CREATE TABLE daily_results (
    user_id INTEGER, day TEXT,
    outcome TEXT NOT NULL, margin INTEGER NOT NULL, moves INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;

-- Who is on a server's board, and the day on which they last opened /daily there.
CREATE TABLE daily_players (person INTEGER PRIMARY KEY, day TEXT NOT NULL);
CREATE TRIGGER drop_daily_players AFTER DELETE ON people
    BEGIN DELETE FROM daily_players WHERE person = OLD.id; END;
