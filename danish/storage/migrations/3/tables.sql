-- Schema 1 had only server channels, and no `place`.
UPDATE tables SET document = json_set(document, '$.place', json_object(
    'id', json_extract(document, '$.channel_id'),
    'guild_id', json_extract(document, '$.guild_id'),
    'thread', json(CASE WHEN json_extract(document, '$.in_thread') THEN 'true' ELSE 'false' END)
)) WHERE CASE WHEN json_valid(document) THEN json_type(document, '$.place') IS NULL END;

-- One `origin` takes the place of `organised`, `tags` and `seed`.
UPDATE tables SET document = json_remove(json_set(document, '$.origin', json(CASE
    WHEN json_type(document, '$.tags.tournament') IS NOT NULL THEN json_object(
        'kind', 'round', 'tournament', json_extract(document, '$.tags.tournament.id'),
        'number', json_extract(document, '$.tags.tournament.round'))
    WHEN json_type(document, '$.tags.daily') IS NOT NULL THEN json_object(
        'kind', 'daily', 'day', json_extract(document, '$.tags.daily'),
        'seed', json_extract(document, '$.seed'))
    WHEN json_type(document, '$.tags.retry') IS NOT NULL THEN json_object(
        'kind', 'retry', 'game', json_extract(document, '$.tags.retry.id'),
        'move', json_extract(document, '$.tags.retry.move'))
    ELSE json_object('kind', ifnull(json_extract(document, '$.place.kind'), 'casual'))
END)), '$.organised', '$.tags', '$.seed') WHERE json_valid(document);
