"""Leaderboards, stats and past games: each module is a screen and its controls."""
