"""The game in words, and words as moves. Knows nothing of Discord."""
