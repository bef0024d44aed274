"""An evening's running score and awards."""
