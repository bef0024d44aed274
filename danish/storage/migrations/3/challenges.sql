-- A challenge that is open, or accepted and not yet dealt. One that names an erased person has
-- no challenger, and stays only until its message has been deleted.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    setup TEXT NOT NULL,
    expires_at REAL NOT NULL,
    challenger INTEGER,
    opponent INTEGER,
    accepted_by INTEGER,
    message_id INTEGER,
    thread_id INTEGER
);
CREATE INDEX challenges_by_challenger ON challenges (challenger);
-- A ping that has not been accepted, which is kept for a day so that it is not repeated.
CREATE TABLE challenge_pings (
    challenger INTEGER NOT NULL,
    opponent INTEGER NOT NULL,
    pinged_at REAL NOT NULL,
    PRIMARY KEY (challenger, opponent)
);
