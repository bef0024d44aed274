-- A role can have several holders: one who is yet to lose it, or a loser and a champion.
-- `confirmed` is 0 while Discord may or may not show the role on that person.
DROP TRIGGER drop_role_holders;
ALTER TABLE role_holders RENAME TO old_role_holders;
CREATE TABLE role_holders (
    guild_id INTEGER, role_id INTEGER, user_id INTEGER, confirmed INTEGER NOT NULL,
    PRIMARY KEY (guild_id, role_id, user_id)
) WITHOUT ROWID;
INSERT INTO role_holders SELECT guild_id, role_id, user_id, 0 FROM old_role_holders;
DROP TABLE old_role_holders;
CREATE TRIGGER drop_role_holders AFTER UPDATE OF guild_id ON servers
    BEGIN DELETE FROM role_holders WHERE guild_id = OLD.guild_id; END;
