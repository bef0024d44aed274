-- A game that stand-ins finished for a tournament is kept and scored, but not rated.
ALTER TABLE games ADD COLUMN finished_by_stand_ins INTEGER NOT NULL DEFAULT 0;
-- A person who never moved scores nothing in a tournament.
ALTER TABLE seats ADD COLUMN no_show INTEGER NOT NULL DEFAULT 0;
