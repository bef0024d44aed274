"""Leaderboards, stats, past games and privacy: each module is a screen and its controls."""
