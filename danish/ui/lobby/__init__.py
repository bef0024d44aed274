"""Getting to a table and away from it."""
