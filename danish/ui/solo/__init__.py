"""Private games against computers."""
