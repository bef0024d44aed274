-- A document names people only by `people.id`, so erasing someone needs no change here. It holds
-- no points: those are worked out from the games that carry the tournament's tag.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT, server INTEGER NOT NULL, channel_id INTEGER NOT NULL,
    over INTEGER NOT NULL DEFAULT 0, document TEXT NOT NULL DEFAULT '{}',
    -- The last time at which its clock is known to have been running.
    running_at REAL NOT NULL DEFAULT 0,
    -- The board's message, and whether it has yet to show a change after the end.
    board_id INTEGER, stale INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX tournaments_by_server ON tournaments (server);
CREATE INDEX tournaments_unfinished ON tournaments (server) WHERE stale OR NOT over;

-- A semicolon at the end of a line ends the statement, so each body shares a line with its END.
CREATE TRIGGER tournaments_go_with_server AFTER DELETE ON servers
    BEGIN DELETE FROM tournaments WHERE server = old.id; END;
CREATE TRIGGER tournaments_see_voiding AFTER UPDATE OF voided ON games
    BEGIN UPDATE tournaments SET stale = 1 WHERE id = json_extract(new.tags, '$.tournament.id'); END;
