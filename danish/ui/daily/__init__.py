"""/daily."""
