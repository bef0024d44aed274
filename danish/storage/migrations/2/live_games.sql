-- What delivery needs after a restart. Schema 1 kept it in each table's document.
CREATE TABLE messages (
    game_id INTEGER PRIMARY KEY, table_id INTEGER, alert_id INTEGER, locked INTEGER NOT NULL
);
INSERT INTO messages
    SELECT game_id, json_extract(document, '$.message_id'), json_extract(document, '$.alert_id'),
        json_extract(document, '$.locked') IS 1
    FROM tables WHERE json_valid(document);
