-- A person has a row only while one of their switches is on.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    auto_play INTEGER NOT NULL DEFAULT 0,
    card_words INTEGER NOT NULL DEFAULT 0,
    ping_at_once INTEGER NOT NULL DEFAULT 0
);
INSERT INTO preferences (user_id, auto_play) SELECT user_id, 1 FROM auto_play;
DROP TABLE auto_play;
