CREATE TABLE counter (last_game_id INTEGER NOT NULL);
INSERT INTO counter VALUES (0);

-- Lobbies and live games.
CREATE TABLE tables (
    game_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, document TEXT NOT NULL
);
CREATE TABLE set_aside (
    game_id INTEGER PRIMARY KEY, guild_id INTEGER NOT NULL, document TEXT NOT NULL,
    reason TEXT NOT NULL
);

-- History names servers and people only through these two tables, so one small write forgets
-- either, by setting its Discord id to NULL.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY AUTOINCREMENT, guild_id INTEGER UNIQUE,
    settings TEXT NOT NULL DEFAULT '{}', season INTEGER NOT NULL DEFAULT 1, left_at REAL
);
CREATE TABLE people (
    id INTEGER PRIMARY KEY, server INTEGER NOT NULL, user_id INTEGER, name TEXT NOT NULL,
    UNIQUE (user_id, server)
);
CREATE INDEX people_by_server ON people (server);

-- Finished games: the source of truth. `seq` is the order in which they ended, and what every
-- column named `game` refers to. `id` is the number that players see.
CREATE TABLE games (
    seq INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, server INTEGER NOT NULL,
    channel_id INTEGER NOT NULL, season INTEGER NOT NULL, ended_at REAL NOT NULL,
    ending TEXT NOT NULL, voided INTEGER NOT NULL
);
CREATE INDEX games_by_server ON games (server);
CREATE INDEX games_by_time ON games (server, ended_at);
CREATE TABLE records (game INTEGER PRIMARY KEY, zipped_json BLOB NOT NULL);
CREATE TABLE seats (
    game INTEGER, seat INTEGER, person INTEGER, level TEXT,
    place INTEGER NOT NULL, status TEXT NOT NULL, shithead INTEGER NOT NULL,
    pickup INTEGER NOT NULL, burns INTEGER NOT NULL,
    flips INTEGER NOT NULL, good_flips INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
-- Holds the whole seat, so that a person's games lie together and not one to a page.
CREATE INDEX seats_by_person ON seats (
    person, game, seat, place, status, shithead, pickup, burns, flips, good_flips
) WHERE person IS NOT NULL;

-- All that follows is worked out from finished games. A book is one server's set of it.
CREATE TABLE books (
    id INTEGER PRIMARY KEY AUTOINCREMENT, server INTEGER NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('current', 'draft', 'retired')),
    drafted_to INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX books_by_role ON books (role, server);
CREATE TABLE standings (
    book INTEGER, season INTEGER, person INTEGER,
    mu REAL NOT NULL, sigma REAL NOT NULL, rating INTEGER NOT NULL,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, shitheads INTEGER NOT NULL,
    last_game INTEGER NOT NULL,
    PRIMARY KEY (book, season, person)
) WITHOUT ROWID;
-- A standing as it was before each rated game, so that any period's totals are one subtraction.
CREATE TABLE results (
    book INTEGER, season INTEGER, person INTEGER, game INTEGER,
    rating INTEGER NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
    shitheads INTEGER NOT NULL, rating_after INTEGER NOT NULL,
    PRIMARY KEY (book, season, person, game)
) WITHOUT ROWID;
CREATE TABLE careers (
    book INTEGER, person INTEGER,
    games INTEGER NOT NULL, wins INTEGER NOT NULL, shitheads INTEGER NOT NULL,
    streak INTEGER NOT NULL, best_streak INTEGER NOT NULL,
    slump INTEGER NOT NULL, worst_slump INTEGER NOT NULL,
    pickup INTEGER NOT NULL, burns INTEGER NOT NULL,
    flips INTEGER NOT NULL, good_flips INTEGER NOT NULL,
    PRIMARY KEY (book, person)
) WITHOUT ROWID;
-- A rival is a person's number or a computer's level.
CREATE TABLE rivals (
    book INTEGER, person INTEGER, rival,
    ahead INTEGER NOT NULL, behind INTEGER NOT NULL, tied INTEGER NOT NULL,
    PRIMARY KEY (book, person, rival)
) WITHOUT ROWID;
