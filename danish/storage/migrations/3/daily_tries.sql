-- Who has begun a day's deal, kept until that day ends. `who` is a user id, which an erasure
-- replaces with a keyed hash of the id and the day.
CREATE TABLE daily_tries (day TEXT, who, PRIMARY KEY (day, who)) WITHOUT ROWID;
INSERT INTO daily_tries SELECT day, user_id FROM daily_results WHERE day >= date('now');
INSERT OR IGNORE INTO daily_tries SELECT date('now'), user_id
    FROM private_games JOIN tables USING (game_id)
    WHERE CASE WHEN json_valid(document) THEN json_extract(document, '$.tags.daily') END = date('now');
