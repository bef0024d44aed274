"""An evening's running score and awards, and the loser's role."""
