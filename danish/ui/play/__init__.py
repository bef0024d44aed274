"""A game under way: moves, the hand, the table, the log and the result."""
