-- What a tournament has put on Discord besides its board, so that each is made only once.
CREATE TABLE tournament_posts (
    tournament INTEGER NOT NULL, name TEXT NOT NULL, discord_id INTEGER NOT NULL,
    PRIMARY KEY (tournament, name)
) WITHOUT ROWID;

CREATE TRIGGER posts_go_with_tournament AFTER DELETE ON tournaments
    BEGIN DELETE FROM tournament_posts WHERE tournament = old.id; END;
