-- A start leaves alone the table of a slow game that still shows the right deadline.
ALTER TABLE messages ADD COLUMN deadline_shown REAL;
