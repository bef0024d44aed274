"""What every feature shares: the context of a tap, the router, screens and errors."""
