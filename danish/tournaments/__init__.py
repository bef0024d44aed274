"""Tournaments: rounds of games at several tables, and a final. Knows nothing of Discord."""
