-- The channel in which commands reach the game. A person has at most one game in each.
ALTER TABLE private_games ADD COLUMN channel_id INTEGER;
-- A game whose first save failed left its row behind.
DELETE FROM private_games WHERE game_id NOT IN (SELECT game_id FROM tables);
