"""The way in: the router, the context of a tap, and the services that it can reach."""
