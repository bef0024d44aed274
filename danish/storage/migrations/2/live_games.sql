-- What delivery needs after a restart. Schema 1 kept it in each table's document.
CREATE TABLE messages (
    game_id INTEGER PRIMARY KEY, table_id INTEGER, alert_id INTEGER, alerted_for TEXT,
    locked INTEGER NOT NULL
);
INSERT INTO messages
    SELECT game_id, json_extract(document, '$.message_id'), json_extract(document, '$.alert_id'),
        NULL, json_extract(document, '$.locked') IS 1
    FROM tables WHERE json_valid(document);

-- The seconds left on each of a game's timers, as a JSON object.
CREATE TABLE clocks (game_id INTEGER PRIMARY KEY, timers TEXT NOT NULL);

-- The tables that are one person's own. They are loaded only when asked for.
CREATE TABLE private_games (
    game_id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL, kind TEXT NOT NULL,
    opened_at REAL NOT NULL, UNIQUE (user_id, kind)
);
CREATE INDEX private_games_by_age ON private_games (opened_at);

CREATE TRIGGER drop_messages AFTER DELETE ON tables
    BEGIN DELETE FROM messages WHERE game_id = OLD.game_id; END;
CREATE TRIGGER drop_clocks AFTER DELETE ON tables
    BEGIN DELETE FROM clocks WHERE game_id = OLD.game_id; END;
CREATE TRIGGER drop_private_games AFTER DELETE ON tables
    BEGIN DELETE FROM private_games WHERE game_id = OLD.game_id; END;

-- Those who have their only move played for them.
CREATE TABLE auto_play (user_id INTEGER PRIMARY KEY);

-- For a channel's series.
CREATE INDEX games_in_channel_order ON games (channel_id);

CREATE TABLE role_holders (
    role_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, user_id INTEGER NOT NULL
);
CREATE TRIGGER drop_role_holders AFTER UPDATE OF guild_id ON servers
    BEGIN DELETE FROM role_holders WHERE guild_id = OLD.guild_id; END;
