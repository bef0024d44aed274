"""What players see: pure functions from a table or a view to a `Screen`."""
