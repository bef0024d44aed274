-- Everything that must happen at a set time, whether or not the bot is restarted before then.
CREATE TABLE schedule (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    due_at REAL NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX schedule_by_time ON schedule (due_at);
