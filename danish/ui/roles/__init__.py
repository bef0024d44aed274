"""The roles that a server has the bot give to its latest loser and its champion."""
