"""/privacy: what is kept about a person."""
