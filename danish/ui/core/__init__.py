"""Talking to Discord: replies, screens, errors and load."""
