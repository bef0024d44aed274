"""Discord itself: what is shown, what a click does, and how messages are kept up to date."""
