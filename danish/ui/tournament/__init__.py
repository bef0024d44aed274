"""Tournaments on Discord: the commands, the board and the tables' threads."""
