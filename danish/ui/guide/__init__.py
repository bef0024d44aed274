"""/help and the guided game."""
